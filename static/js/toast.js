let timeout;

/** Say something briefly, over the page and to screen readers. */
export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(timeout);
  timeout = setTimeout(() => element.replaceChildren(), 2000 + 50 * text.length);
}
