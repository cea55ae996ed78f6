// A sign that a slow request from within `source` is still under way.

import { ngettext } from "../core/words.js";

const QUIET_SECONDS = 2;

export function showProgressIn(element, source) {
  const started = new Map();
  const show = () => {
    const seconds = Math.floor((performance.now() - Math.min(...started.values())) / 1000);
    element.hidden = !(seconds >= QUIET_SECONDS);
    if (element.hidden) return;
    element.textContent = ngettext(
      "No answer yet, after {seconds} second. Large or hard puzzles take their turn.",
      "No answer yet, after {seconds} seconds. Large or hard puzzles take their turn.",
      seconds,
      { seconds },
    );
  };
  source.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    started.set(xhr, performance.now());
    const ticking = setInterval(show, 250);
    xhr.addEventListener("loadend", () => {
      started.delete(xhr);
      clearInterval(ticking);
      show();
    });
  });
}
