// The play page's keys. templates/play/keys.html lists them.

import { digitOf, historyKey, isTyping, letterOf } from "../site/keys.js";

/** `shortcuts` has a function for each letter or key, and for "undo" and "redo". */
export function listenForKeys(board, shortcuts, { onDigit, isPaused }) {
  /** False if the key is not ours. */
  function press(event) {
    const digit = digitOf(event);
    const name = historyKey(event) ?? (letterOf(event) || event.key);
    const isModified = !historyKey(event) && (event.ctrlKey || event.metaKey || event.altKey);
    const isForAButton = ["Enter", " "].includes(name) && !event.target.matches(".square");
    if (isModified || isForAButton || (isPaused() && name !== "p")) return false;
    if (digit) onDigit(digit);
    else if (shortcuts[name]) shortcuts[name]();
    else return !event.target.matches(".words") && board.moveCursor(event.key, { extend: event.shiftKey });
    return true;
  }

  document.addEventListener("keydown", (event) => {
    if (!isTyping(event) && !document.querySelector("dialog[open]") && press(event)) event.preventDefault();
  });
}
