const element = document.getElementById("toast");
const home = element.parentNode;
let timeout;

/** Say something briefly, over the page and to screen readers. Gives a way to take it back. */
export function toast(text) {
  // A modal dialog covers the rest of the page, and hides it from screen readers.
  const parent = document.querySelector("dialog[open]") ?? home;
  if (element.parentNode !== parent) parent.append(element);
  element.textContent = text;
  clearTimeout(timeout);
  timeout = setTimeout(() => element.replaceChildren(), 2500 + 50 * text.length);
  return () => element.textContent === text && element.replaceChildren();
}

addEventListener("close", ({ target }) => target === element.parentNode && home.append(element), { capture: true });

// Whatever the player does next makes it old news.
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => element.replaceChildren(), { capture: true });
