// localStorage, which may be blocked or full. The site works without it, but remembers less.

const PREFIX = "ripple:";

function attempt(action, fallback) {
  try {
    return action() ?? fallback;
  } catch {
    return fallback;
  }
}

export const load = (key, fallback) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)), fallback);
/** False if it could not be kept. */
export const save = (key, value) => attempt(() => localStorage.setItem(PREFIX + key, JSON.stringify(value)) ?? true, false);
export const forget = (key) => attempt(() => localStorage.removeItem(PREFIX + key));

/** For what each tab keeps its own of. A new tab starts from the one saved last. */
export const loadForTab = (key, fallback) =>
  attempt(() => JSON.parse(sessionStorage.getItem(PREFIX + key))) ?? load(key, fallback);

/** For what no other tab should start from. */
export const saveInTab = (key, value) => attempt(() => sessionStorage.setItem(PREFIX + key, JSON.stringify(value)));

export function saveForTab(key, value) {
  saveInTab(key, value);
  save(key, value);
}

export function keysStarting(start) {
  const keys = attempt(() => Object.keys(localStorage), []);
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}

export function forgetAll() {
  attempt(() => sessionStorage.clear());
  keysStarting("").forEach(forget);
}

/** Calls back whenever another tab saves under such a key. */
export function watch(start, onSave) {
  addEventListener("storage", ({ key, newValue }) => key?.startsWith(PREFIX + start) && newValue && onSave());
}
