// The play page's keys. templates/play/keys.html lists them.

import { emptySquares } from "../core/advice.js";
import { Surroundings } from "../core/surroundings.js";
import { gettext } from "../core/words.js";
import { controlDigitOf, digitOf, historyKey, isTyping, letterOf } from "../site/keys.js";
import { toast } from "../site/toast.js";

/** The keys that stand in for a glance at the board. A toast is both seen and spoken. */
export function lookingKeys(game) {
  const { board } = game;
  const say = (part) => () => toast(board.selected.length ? new Surroundings(board.puzzle, game.state.marks, board.cursor)[part] : gettext("Choose a square first."));
  function nextEmpty({ shiftKey }) {
    const empty = emptySquares(board.puzzle, game.numbers);
    const at = shiftKey ? (empty.findLast((each) => each < board.cursor) ?? empty.at(-1)) : (empty.find((each) => each > board.cursor) ?? empty[0]);
    if (at === undefined) toast(gettext("The board is full."));
    else board.goTo(at);
  }
  return { r: say("room"), a: say("row"), d: say("column"), w: say("reach"), e: nextEmpty };
}

/** `shortcuts` has a function for each letter or key, and for "undo" and "redo". */
export function listenForKeys(board, shortcuts, { onDigit, isPaused }) {
  /** False if the key is not ours. */
  function press(event) {
    const [digit, placed] = [digitOf(event), controlDigitOf(event)];
    const name = historyKey(event) ?? (letterOf(event) || event.key);
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    const isForAButton = ["Enter", " "].includes(name) && !event.target.matches(".square");
    const isOurs = !isModified || placed || historyKey(event) || (event.ctrlKey && ["Home", "End"].includes(name));
    if (!isOurs || isForAButton || (isPaused() && name !== "p")) return false;
    if (placed) onDigit(placed, "places");
    else if (digit) onDigit(digit.digit, digit.shifted ? "notes" : undefined);
    else if (shortcuts[name]) shortcuts[name](event);
    else return !event.target.matches(".words") && board.moveCursor(event.key, { extend: event.shiftKey, far: event.ctrlKey });
    return true;
  }

  document.addEventListener("keydown", (event) => {
    if (!isTyping(event) && !document.querySelector("dialog[open]") && press(event)) event.preventDefault();
  });
}
