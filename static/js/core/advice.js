// Check and Hint for when the server can't be reached, from the answer and the path of game/advice/path.py.
// There is no reasoning here: the first step of the path whose square is empty rests only on numbers already written.

import { HOLE, ruledOut } from "./grid.js";
import { wrongSquares } from "./rewind.js";
import { numbersOn } from "./rules.js";

export const MISTAKE = "mistake";

export const emptySquares = (puzzle, numbers) => [...numbers.keys()].filter((at) => !numbers[at] && puzzle.roomOf[at] !== HOLE);

/** A puzzle has one solution, so this needs no answer. */
export function isSolved(puzzle, numbers) {
  return !emptySquares(puzzle, numbers).length && ruledOut(puzzle, numbers).every((out, at) => !(out & (1 << numbers[at])));
}

/** The squares with a `wrong` number, and those whose true number is `struck` out, as in game/advice/notes.py. */
export function mistakes(marks, answer) {
  const squares = Object.keys(marks).map(Number);
  const keepsNotes = squares.some((at) => marks[at][1]);
  const isStruck = ([number, notes, struck], bit) => !number && struck & bit && (notes || (keepsNotes && struck === bit));
  return {
    wrong: wrongSquares(marks, answer),
    struck: squares.filter((at) => isStruck(marks[at], 1 << answer[at])),
  };
}

/**
 * A mistake, or else the next step. Apply writes `number` at `at`, or if there are `notes`, adds those.
 * Nothing if the path ends before the board is full.
 */
export function nextHint(puzzle, marks, { answer, hints }) {
  const { wrong, struck } = mistakes(marks, answer);
  const numbers = numbersOn(puzzle, marks);
  const [at] = [...wrong, ...struck];
  if (wrong.length) return { technique: MISTAKE, at, number: 0, signature: `${at} 0 ${numbers[at]}` };
  if (struck.length) {
    const note = 1 << answer[at];
    return { technique: MISTAKE, at, notes: { [at]: [0, note, 0] }, signature: `${at} +${note} -0` };
  }
  const hint = hints.find((each) => !numbers[each.at]);
  return hint && { ...hint, number: answer[hint.at], signature: `${hint.at} ${answer[hint.at]} 0` };
}
