// What a tap on the board or the pad means, and what the two show of it.
//
// Usually a square is chosen and then its number. With Number first, a number is chosen and then its squares.

import { possibleNumbers, ripple } from "../core/grid.js";

export class Selecting {
  /** With Number first, the number that a tap writes. */
  number = 0;
  #before = [];
  #tapped = null;

  constructor(game, writing, pad, modes) {
    Object.assign(this, { game, writing, modes, board: game.board, keys: [...pad.children] });
  }

  /** A listener for the viewport. A tap writes only as it ends, since it may yet become a pan or a pinch. */
  get strokes() {
    const { board, modes } = this;
    return {
      start: ({ at }, event) => {
        const adds = modes.isOn("several") || event.shiftKey || event.ctrlKey || event.metaKey;
        this.#before = board.selected;
        this.#tapped = adds ? null : at;
        if (!adds) board.select([at]);
        else if (this.#before.includes(at)) board.select(this.#before.filter((other) => other !== at));
        else board.extendTo(at);
      },
      enter: (at) => {
        this.#tapped = null;
        board.extendTo(at);
      },
      end: () => this.#tapped !== null && this.writeChosen(),
      cancel: () => board.select(this.#before, { focus: false }),
    };
  }

  pressKey(number) {
    if (!this.modes.isOn("number-first")) return this.writing.write(number, this.modes.isOn("notes"));
    this.board.select([]); // Or the last square would look like one of its copies.
    this.choose(number);
  }

  choose(number) {
    this.number = number;
    this.show();
  }

  /** Writes the chosen number in the selected square. On a given, that is chosen instead. */
  writeChosen() {
    const { board } = this;
    if (!this.modes.isOn("number-first") || this.game.isFinished || board.selected.length !== 1) return;
    const there = board.number(board.cursor);
    if (there && !(this.number && board.isFree(board.cursor))) this.choose(there);
    else if (this.number) this.writing.write(this.number, this.modes.isOn("notes"));
  }

  show() {
    const { board, game } = this;
    const isNumberFirst = this.modes.isOn("number-first");
    if (!isNumberFirst || game.isFinished) this.number = 0;
    if (this.number) this.#showNumber();
    else board.highlight();
    const largest = board.selected.length && !isNumberFirst ? this.writing.largest : Infinity;
    const mark = board.selected.length === 1 && !isNumberFirst ? game.markAt(board.cursor) : null;
    this.keys.forEach((key, index) => {
      key.disabled = index >= largest;
      key.ariaPressed = isNumberFirst ? String(index + 1 === this.number) : null;
      key.classList.toggle("noted", Boolean(mark && !mark.number && mark.notes.includes(index + 1)));
    });
  }

  #showNumber() {
    const { number, board } = this;
    const { numbers } = this.game;
    const squares = [...numbers.keys()];
    const equal = squares.filter((at) => numbers[at] === number);
    const reached = equal.flatMap((at) => ripple(board.puzzle, at, number)).filter((at) => !numbers[at]);
    const possible = possibleNumbers(board.puzzle, numbers);
    const open = squares.filter((at) => possible[at] & (1 << number) && !this.game.markAt(at).struck.includes(number));
    board.highlight({ equal, reached, open });
  }
}
