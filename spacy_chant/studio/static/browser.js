// The little that the browser keeps: the key, each tab's lesson, and changes that are not yet on the disk.

const named = (name) => `spacy-chant.2.${name}`;
const UNSAVED = named("unsaved.");

/** Storage may be full, or turned off. */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

// The key leaves the address bar, which a class can see on the projector.
let givenKey = null;
function takeKey() {
  const found = location.hash.match(/^#key=(\w+)$/);
  if (!found) return;
  givenKey = found[1];
  attempt(() => localStorage.setItem(named("key"), givenKey));
  history.replaceState(null, "", location.pathname);
}
takeKey();
addEventListener("hashchange", takeKey);

export const key = () => givenKey ?? attempt(() => localStorage.getItem(named("key"))) ?? "";

/** Each tab reloads its own lesson, and a new tab starts from the latest. */
export const lastPlace = () =>
  attempt(() => JSON.parse(sessionStorage.getItem(named("place")) ?? localStorage.getItem(named("place"))));

export function keepPlace({ name, writer }) {
  for (const store of ["sessionStorage", "localStorage"])
    attempt(() => window[store].setItem(named("place"), JSON.stringify({ name, writer })));
}

/** Whether there was room. */
export const keepUnsaved = (lesson) =>
  attempt(() => (localStorage.setItem(UNSAVED + lesson.writer, JSON.stringify(lesson)), true));

/** The tab that it came from may have changed it since. */
export function forgetUnsaved({ writer, serial }) {
  attempt(() => {
    if (JSON.parse(localStorage.getItem(UNSAVED + writer)).serial <= serial)
      localStorage.removeItem(UNSAVED + writer);
  });
}

export function allUnsaved() {
  const names = attempt(() => Object.keys(localStorage)) ?? [];
  const kept = names.filter((name) => name.startsWith(UNSAVED));
  return kept.map((name) => attempt(() => JSON.parse(localStorage.getItem(name)))).filter(Boolean);
}
