// Finding and making elements.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Have the browser save a file. It would add ".txt" to plain text whose ending it doesn't know. */
export function offer(content, name) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Not the `disabled` attribute, which would throw the keyboard's focus off the button.
export const enable = (button, isEnabled) => button.setAttribute("aria-disabled", !isEnabled);
