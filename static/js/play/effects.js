// What is drawn on a game's board beyond its numbers.

import { roomAt, ruledOut } from "../core/grid.js";

/** Marks each number that breaks a rule in plain sight. It knows nothing of the solution. */
export function markConflicts(board, isOn) {
  const { numbers } = board;
  const out = ruledOut(board.puzzle, numbers);
  board.squares.forEach((square, at) => {
    const clashes = isOn && Boolean(out[at] & (1 << numbers[at]));
    square.classList.toggle("conflict", clashes);
    square.ariaInvalid = clashes ? "true" : null;
  });
}

/** A place mark says nothing once its room has the number. It stays, in case that number goes again. */
export function fadeSpentMarks(board) {
  for (const tab of board.element.querySelectorAll(".place-marks b")) {
    const room = roomAt(board.puzzle, Number(tab.closest(".square").dataset.at));
    tab.classList.toggle("spent", room.some((at) => board.number(at) === Number(tab.textContent)));
  }
}

/** A wave that spreads from one square. */
export function celebrate(board, from) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const place = (at) => [at % board.width, Math.floor(at / board.width)];
  const [x, y] = place(from);
  const wave = [{ offset: 0.35, backgroundColor: "var(--ring)", color: "var(--on-water)" }];
  board.squares.forEach((square, at) => {
    const [column, row] = place(at);
    const delay = (900 * Math.hypot(column - x, row - y)) / Math.max(board.width, board.height);
    square.animate(wave, { delay, duration: 650, easing: "ease-out" });
  });
}
