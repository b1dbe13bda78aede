// Record a learner, or open her recording, and have it judged. Her tries last only as long as this tab.

import * as api from "./api.js";
import { hush, showTry, tell } from "./comparing.js";
import { byId, offer } from "./dom.js";
import * as lesson from "./lesson.js";
import * as marking from "./marking.js";
import { showMarkup } from "./markup.js";
import { message } from "./messages.js";
import { reporting } from "./notice.js";
import { stop } from "./player.js";
import { decoded, MAX_MINUTES, microphone } from "./recordings.js";
import { look } from "./settings.js";

const TYPE_SIZE = 20; // points
const [dialog, button, picker] = ["tutor", "record", "recording-file"].map(byId);
const tries = [];
let draft = null; // what she reads
let shown = null;
let stopRecording = null;

const ownTries = () => tries.filter((each) => each.draft.text === draft.text && each.draft.style === draft.style);
const isBusy = () => ["recording", "waiting"].includes(dialog.dataset.state);

/** state: ready, recording, waiting or judged. The style sheet shows each one's parts. */
function setState(state, news = "") {
  dialog.dataset.state = state;
  button.textContent = message(`record.button.${state}`);
  tell(news);
}

function show(chosen, news) {
  shown = chosen;
  setState(shown ? "judged" : "ready", news ?? (shown ? "" : message("record.help")));
  if (shown) showTry(shown, ownTries(), choose);
}

function choose(chosen) {
  show(chosen);
  dialog.querySelector("[aria-pressed=true]").focus();
}

/** A recording that is refused is a try too, so that it can still be saved. */
async function take(getFile) {
  hush();
  try {
    const file = await getFile();
    setState("waiting", message("record.waiting"));
    const recording = await decoded(file);
    const answer = await api.listen(draft, recording.wav).catch((error) => ({ error: error.message }));
    tries.push({ number: ownTries().length + 1, draft, ...recording, ...answer });
    show(tries.at(-1));
  } catch (error) {
    show(shown, error.message);
  }
}

async function recorded() {
  setState("waiting", message("record.allow"));
  const { stop, file } = await microphone();
  const began = Date.now();
  const tick = () => {
    const seconds = Math.floor((Date.now() - began) / 1000);
    byId("record-time").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, 0)}`;
    if (seconds >= 60 * MAX_MINUTES - 5 || !dialog.open) stop();
  };
  const timer = setInterval(tick, 250);
  stopRecording = stop;
  setState("recording", message("record.read"));
  tick();
  return file.finally(() => clearInterval(timer));
}

async function open() {
  stop();
  if (!isBusy()) {
    const answer = await marking.fresh();
    if (!answer.words?.size) throw new Error(answer.error ?? message("refusal.nothing_to_say"));
    draft = answer.draft;
    showMarkup(byId("script"), (await api.mark(draft, { ...look(draft.style), size: TYPE_SIZE })).html);
    show(ownTries().at(-1));
  }
  dialog.showModal();
}

byId("open-tutor").addEventListener("click", reporting(open));

button.addEventListener("click", () => {
  if (dialog.dataset.state === "recording") stopRecording();
  else if (!isBusy()) take(recorded);
});

byId("open-recording").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  const [file] = picker.files;
  picker.value = "";
  if (file) take(() => file);
});

byId("save-recording").addEventListener("click", () =>
  offer(shown.wav, `${lesson.title()} ${shown.number}.wav`),
);
byId("tutor-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", hush);
