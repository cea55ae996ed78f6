// What test_own_advice.py asks of the browser's Check and Hint.

import { isSolved, mistakes, nextHint } from "../../../static/js/core/advice.js";
import { makePuzzle } from "../../../static/js/core/grid.js";
import { Notes } from "../../../static/js/core/notes.js";
import { rewind } from "../../../static/js/core/rewind.js";
import { numbersOn } from "../../../static/js/core/rules.js";

export function advise(description, state, path) {
  const puzzle = makePuzzle(description);
  return {
    ...mistakes(puzzle, state.marks, path.answer),
    isSolved: isSolved(puzzle, numbersOn(puzzle, state.marks)),
    rewound: rewind(state, path.answer),
    hint: nextHint(puzzle, state.marks, path) ?? null,
  };
}

export const writing = (description, marks, answer, step) => new Notes(makePuzzle(description), marks, answer).writing(step);
