// Requests to the server. A refusal becomes an Error whose message a teacher can read.

import { key } from "./browser.js";
import { language, message } from "./messages.js";

/** The server can't be reached, so the same request may work later. */
export class Stopped extends Error {}

async function request(path, { type, ...fields } = {}) {
  const headers = { "Page-Language": language, Authorization: `Bearer ${key()}` };
  if (type) headers["Content-Type"] = type;
  let response, body;
  try {
    response = await fetch(`api/${path}`, { headers, ...fields });
    body = await response.blob();
  } catch {
    throw new Stopped(message("stopped"));
  }
  const json = async () => JSON.parse(await body.text());
  if (response.ok) return { body, json, headers: response.headers };
  throw new Error((await json().catch(() => ({}))).error ?? message("fault"));
}

const post = (path, fields, signal) =>
  request(path, { method: "POST", type: "application/json", body: JSON.stringify(fields), signal });

export const mark = async (draft, options) => (await post("mark", { ...draft, options })).json();

export async function exported(draft, format, options, sound) {
  const { body, headers } = await post("export", { ...draft, format, options, sound });
  return { body, suffix: headers.get("Content-Disposition").match(/\.\w+/)[0] };
}

export async function audio(draft, sound, start, signal) {
  const answer = await (await post("audio", { ...draft, sound, start }, signal)).json();
  const letters = atob(answer.wav);
  const wav = new Uint8Array(letters.length);
  for (let at = 0; at < wav.length; at++) wav[at] = letters.charCodeAt(at);
  return { ...answer, wav };
}

export async function listen(draft, wav) {
  const reader = new FileReader();
  reader.readAsDataURL(wav);
  await new Promise((resolve) => (reader.onloadend = resolve));
  return (await post("listen", { ...draft, recording: reader.result.split(",")[1] })).json();
}

export async function open(file) {
  const path = `open?${new URLSearchParams({ name: file.name, as_written: false })}`;
  return (await request(path, { method: "POST", type: "application/octet-stream", body: file })).json();
}

export const lessons = async (search = "") => (await request(`lessons?${new URLSearchParams({ search })}`)).json();

/** action: open, save, rename, copy, delete or restore. */
export const lesson = async (action, fields) => (await post(`lessons/${action}`, fields)).json();

export const examples = async () => (await fetch("examples.json")).json();
