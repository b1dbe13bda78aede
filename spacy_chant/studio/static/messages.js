// The page's words, in the first of the browser's languages that it has.

const LANGUAGES = ["en", "ja"];

export const language =
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => LANGUAGES.includes(code)) ?? "en";

const messages = await (await fetch(`messages/${language}`)).json();

/** A key that ends in ".one" stands in where `count` is 1. */
export function message(key, values = {}) {
  const text = (values.count === 1 && messages[`page.${key}.one`]) || messages[`page.${key}`];
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** A message that the page shares with the printed sheets, if there is one. */
export const sharedMessage = (key) => messages[key];

document.documentElement.lang = language;
for (const each of document.querySelectorAll("[data-text]")) each.prepend(message(each.dataset.text));
for (const name of ["aria-label", "placeholder"]) {
  for (const each of document.querySelectorAll(`[data-${name}]`))
    each.setAttribute(name, message(each.getAttribute(`data-${name}`)));
}
