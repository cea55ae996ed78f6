// The browser's side of cases.json.

import { nextHint } from "../../static/js/core/advice.js";
import * as grid from "../../static/js/core/grid.js";
import * as labels from "../../static/js/core/labels.js";
import * as words from "../../static/js/core/words.js";
import { isReadByServer } from "../../static/js/picture/files.js";

export { clock, streak } from "../../static/js/core/dates.js";

let puzzle, path;

export function setUp(description, itsPath) {
  [puzzle, path] = [grid.makePuzzle(description), itsPath];
}

export const squareName = (at, width) => grid.squareName({ width }, at);
export const ripple = (at, number) => grid.ripple(puzzle, at, number).toSorted();
export const possibleNumbers = (numbers) => grid.possibleNumbers(puzzle, numbers).map(grid.numbersOf);
export const squareLabel = (size, number, notes, isGiven) => labels.squareLabel({ square: "B2", room: "A2", size, number, notes }, isGiven);
export const someOf = (count) => words.someOf(Array.from({ length: count }, (_, index) => `${index}`));
export const hintSignature = (marks) => nextHint(puzzle, marks, path).signature;
export const isPicture = (text) => isReadByServer(new Blob([Buffer.from(text, "latin1")]));
