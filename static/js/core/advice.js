// Check and Hint for when the server can't be reached, from the answer and the path of game/advice/path.py.
// There is no reasoning here: the first run of steps whose square is empty rests only on numbers already written.

import { HOLE, ruledOut } from "./grid.js";
import { Notes } from "./notes.js";
import { wrongSquares } from "./rewind.js";
import { BLANK } from "./rules.js";

export const MISTAKE = "mistake";

export const emptySquares = (puzzle, numbers) => [...numbers.keys()].filter((at) => !numbers[at] && puzzle.roomOf[at] !== HOLE);

/** A puzzle has one solution, so this needs no answer. */
export function isSolved(puzzle, numbers) {
  return !emptySquares(puzzle, numbers).length && ruledOut(puzzle, numbers).every((out, at) => !(out & (1 << numbers[at])));
}

/** The squares with a `wrong` number, and the true numbers that are `leftOut` of the notes or place marks. */
export const mistakes = (puzzle, marks, answer) => ({ wrong: wrongSquares(marks, answer), leftOut: new Notes(puzzle, marks, answer).leftOut });

/**
 * A mistake, or else the next step. Apply writes `number` at `at`, or if there are `notes`, makes those changes.
 * Nothing if the path ends before the board is full.
 */
export function nextHint(puzzle, marks, { answer, hints }) {
  const notes = new Notes(puzzle, marks, answer);
  const [[wrong], [leftOut]] = [wrongSquares(marks, answer), notes.leftOut];
  if (wrong !== undefined) return signed({ technique: MISTAKE, at: wrong, number: 0 }, notes.numbers);
  if (leftOut) {
    const { at, number, places } = leftOut;
    return signed({ technique: MISTAKE, at, notes: { [at]: BLANK.with(places.length ? 3 : 1, 1 << number) } });
  }
  const step = notes.firstUntold(hints.find((steps) => !notes.numbers[steps.at(-1).at]) ?? []);
  return step && signed({ ...step, ...(step.remove ? { notes: notes.writing(step) } : { number: answer[step.at] }) }, notes.numbers);
}

/** As `Hint.signature` in solver/board/hints.py. */
function signed(hint, numbers) {
  const { at, number, notes } = hint;
  const written = notes && Object.entries(notes).reduce((sum, [square, [, note, strike, place]]) => sum + (Number(square) + 1) * (note + 3 * strike + 7 * place), 0);
  return { ...hint, signature: notes ? `${at} *${written}` : `${at} ${number} ${numbers[at]}` };
}
