// Finding and making elements.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Not the `disabled` attribute, which would throw the keyboard's focus off the button.
export const enable = (button, isEnabled) => button.setAttribute("aria-disabled", !isEnabled);
