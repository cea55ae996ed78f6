// What the board will look like once the server has some moves, so that it can show at once.
// game/play/rules.py has the rules. What can't be known here, such as Fill notes, waits for the reply.

const BLANK = { number: 0, notes: [] };

const withNotes = (mark, notes) => (mark.number ? mark : { number: 0, notes });

const CHANGES = {
  enter: (mark, number) => ({ ...mark, number }),
  "enter-and-tidy": (mark, number) => ({ ...mark, number }),
  note: (mark, number) => withNotes(mark, [...new Set([...mark.notes, number])].toSorted((a, b) => a - b)),
  unnote: (mark, number) => withNotes(mark, mark.notes.filter((note) => note !== number)),
  erase: (mark) => ({ ...mark, number: 0 }),
  "erase-notes": (mark) => withNotes(mark, []),
  clear: () => BLANK,
};

export const NO_HISTORY = { past: [], future: [] };

export const isSame = (a, b) => a.number === b.number && String(a.notes) === String(b.notes);

/**
 * `saved(at)` gives a square's mark before the moves, and `history` the steps that Undo and Redo are known
 * to take from there. Gives the changed `marks` by square, the `history` after, and whether that `isAll`.
 */
export function predict(moves, saved, history) {
  const marks = new Map();
  let [past, future] = [[...history.past], [...history.future]];
  let isAll = true;
  const travel = (from, to, side) => {
    to.push(from.pop());
    for (const change of to.at(-1)) marks.set(change.at, change[side]);
  };
  for (const move of moves) {
    if (CHANGES[move.do]) {
      const step = move.squares
        .map((at) => ({ at, before: marks.get(at) ?? saved(at) }))
        .map(({ at, before }) => ({ at, before, after: CHANGES[move.do](before, move.number) }))
        .filter(({ before, after }) => !isSame(before, after));
      if (step.length) travel((future = [step]), past, "after");
    } else if (move.do === "undo" && past.length) {
      travel(past, future, "before");
    } else if (move.do === "redo" && future.length) {
      travel(future, past, "after");
    } else if (move.do !== "checkpoint" && move.do !== "tick") {
      [past, future, isAll] = [[], [], false];
    }
  }
  return { marks, history: { past, future }, isAll };
}
