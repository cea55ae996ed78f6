// Messages, in the language of the catalogue that the page loaded. Slots are named: "{square} is a given."

const ENGLISH = { gettext: (message) => message, ngettext: (one, many, count) => (count === 1 ? one : many) };

const catalogue = () => globalThis.django ?? ENGLISH;
const filled = (message, slots) => message.replaceAll(/\{(\w+)\}/g, (_, name) => slots[name]);

export const gettext = (message, slots = {}) => filled(catalogue().gettext(message), slots);
export const ngettext = (one, many, count, slots = {}) => filled(catalogue().ngettext(one, many, count), slots);

export const sentences = (...parts) => parts.filter(Boolean).reduce((first, second) => (first ? gettext("{first} {second}", { first, second }) : second), "");

const language = () => globalThis.document?.documentElement.lang ?? "en-gb";

/** A, B and C. Or with "disjunction", A, B or C. */
export const listed = (items, type = "conjunction") => new Intl.ListFormat(language(), { type }).format(items.map(String));

const MOST_NAMES = 12;

/** A list of names that is cut short if it is long, as `some_names` in solver/words/phrases.py. */
export function someOf(names) {
  if (names.length <= MOST_NAMES + 1) return listed(names);
  const count = names.length - MOST_NAMES;
  return ngettext("{items} and {count} more", "{items} and {count} more", count, { items: names.slice(0, MOST_NAMES).join(", "), count });
}
