// Where a new lesson comes from: an empty box, a file or an example.

import * as api from "./api.js";
import { byId, element } from "./dom.js";
import * as lesson from "./lesson.js";
import { message } from "./messages.js";
import { reporting } from "./notice.js";

const picker = byId("file");

async function startFrom(file) {
  lesson.start(await api.open(file), { title: file.name.replace(/\.\w+$/, "") });
}

byId("new").addEventListener("click", () => {
  lesson.start({});
  byId("text").focus();
});

byId("open").addEventListener("click", () => picker.click());
picker.addEventListener(
  "change",
  reporting(async () => {
    const [file] = picker.files;
    picker.value = ""; // or the same file could not be chosen twice
    if (file) await startFrom(file);
  }),
);

document.addEventListener(
  "dragover",
  (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
);
document.addEventListener(
  "drop",
  reporting(async (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    await startFrom(file);
  }),
);

const examples = await api.examples();
export const startExample = ({ text, style } = examples[0]) => lesson.start({ text, style }, { isExample: true });

for (const example of examples) {
  const button = element("button", {}, example.name, element("small", {}, message(`example.${example.kind}`)));
  button.addEventListener("click", () => startExample(example));
  byId("examples").lastElementChild.append(button);
}
