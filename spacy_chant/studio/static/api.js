// Requests to the server. A refusal becomes an Error whose message a teacher can read.

async function post(path, body, type, signal) {
  let response;
  try {
    response = await fetch(`api/${path}`, {
      method: "POST",
      headers: { "Content-Type": type },
      body,
      signal,
    });
  } catch {
    throw new Error("The program has stopped. Start “spacy-chant serve” again. Your work is kept here.");
  }
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? "Something went wrong. Undo your last change and try again.");
}

function send(path, draft, more, signal) {
  const choices = draft.choices.map(({ word, rank }) => ({ word, rank }));
  return post(path, JSON.stringify({ ...draft, choices, ...more }), "application/json", signal);
}

export const mark = async (draft, options) => (await send("mark", draft, { options })).json();

export const exported = (draft, format, options) => send("export", draft, { format, options });

export async function audio(draft, sound, signal) {
  const answer = await (await send("audio", draft, { sound }, signal)).json();
  const letters = atob(answer.wav);
  const wav = new Uint8Array(letters.length);
  for (let at = 0; at < wav.length; at++) wav[at] = letters.charCodeAt(at);
  return { ...answer, wav };
}

export async function open(file) {
  return (await post(`open?name=${encodeURIComponent(file.name)}`, file, "application/octet-stream")).json();
}

export const examples = async () => (await fetch("examples.json")).json();
