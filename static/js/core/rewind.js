// Where Rewind leads. game/moves/rewind.py is its twin, and explains it.

import { markAt, overwritten } from "./rules.js";

const BRINGING_BACK = ["return", "rewind", "take-back", "load"];

export const wrongSquares = (marks, answer) => Object.keys(marks).map(Number).filter((at) => ![0, answer[at]].includes(marks[at][0]));

/** The `marks` to put in place, and whether they are from before every wrong number: `isWhole`. */
export function rewind({ marks, done }, answer) {
  const [board, sought, astray] = [{ ...marks }, new Set(wrongSquares(marks, answer).map(String)), new Map()];
  let found = marks;
  for (const edit of done.toReversed()) {
    if (!sought.size) break;
    const changes = Object.entries(edit.squares);
    const numbers = changes.map(([at, [before, after]]) => [at, before[0], after[0]]).filter(([, before, after]) => before !== after);
    for (const [at, [before]] of changes) board[at] = before;
    const written = numbers.find(([at]) => sought.has(at));
    if (astray.size || BRINGING_BACK.includes(edit.do) || (written && numbers.length > 1)) {
      for (const [at, before, after] of numbers) {
        if (!astray.has(at)) astray.set(at, after);
        if (astray.get(at) === before) astray.delete(at);
      }
    } else if (written) {
      found = { ...board };
      sought.delete(written[0]);
    }
  }
  const erased = wrongSquares(found, answer).map((at) => [at, markAt(found, at).with(0, 0)]);
  return { marks: overwritten({}, [...Object.entries(found), ...erased]), isWhole: !sought.size };
}
