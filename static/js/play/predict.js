// What the board will look like once the server has the unsaved moves, so that it can show at once.
// game/play.py has the rules. What can't be known here, such as Fill notes, waits for the reply.

const BLANK = { number: 0, notes: [] };

const CHANGES = {
  enter: (mark, number) => ({ ...mark, number }),
  "enter-and-tidy": (mark, number) => ({ ...mark, number }),
  note: (mark, number) => withNotes(mark, [...new Set([...mark.notes, number])].toSorted((a, b) => a - b)),
  unnote: (mark, number) => withNotes(mark, mark.notes.filter((note) => note !== number)),
  erase: (mark) => (mark.number ? { ...mark, number: 0 } : BLANK),
  clear: () => BLANK,
};

const withNotes = (mark, notes) => (mark.number ? mark : { number: 0, notes });

/** The marks that `moves` change, by square. `saved(at)` gives a square's mark before them. */
export function predict(moves, saved) {
  let marks = new Map();
  let past = [];
  let future = [];
  for (const move of moves) {
    if (CHANGES[move.do]) {
      past.push(marks);
      future = [];
      marks = new Map(marks);
      for (const at of move.squares) marks.set(at, CHANGES[move.do](marks.get(at) ?? saved(at), move.number));
    } else if (move.do === "undo" && past.length) {
      future.push(marks);
      marks = past.pop();
    } else if (move.do === "redo" && future.length) {
      past.push(marks);
      marks = future.pop();
    } else if (move.do !== "checkpoint") {
      [past, future] = [[], []];
    }
  }
  return marks;
}
