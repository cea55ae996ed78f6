const element = document.getElementById("toast");
let timeout;

/** Say something briefly, over the page and to screen readers. Gives a way to take it back. */
export function toast(text) {
  element.textContent = text;
  clearTimeout(timeout);
  timeout = setTimeout(() => element.replaceChildren(), 2500 + 50 * text.length);
  return () => element.textContent === text && element.replaceChildren();
}

// Whatever the player does next makes it old news.
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => element.replaceChildren(), { capture: true });
