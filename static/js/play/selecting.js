// What a tap on the board or the pad means.
//
// Usually a square is chosen and then its number. With Number first, a number is chosen and then its squares.

import { whenHeld } from "../site/taps.js";

export class Selecting {
  /** With Number first, the number that a tap writes. */
  number = 0;
  /** After a hold on a square, taps add to the selection until something is written. */
  isGathering = false;
  /** Which of the selected square's place marks is shown. Another tap shows the next. */
  markShown = 0;
  #before = [];
  #tapped = null;

  constructor(game, writing, modes, settings, onChange) {
    Object.assign(this, { game, writing, modes, settings, onChange, board: game.board });
  }

  get isNumberFirst() {
    return this.settings["number-first"].checked && !this.game.isFinished;
  }

  /** A listener for the viewport. A tap writes only as it ends, since it may yet become a pan or a pinch. */
  get strokes() {
    const { board } = this;
    return {
      start: ({ at }, event) => {
        const adds = this.isGathering || event.shiftKey || event.ctrlKey || event.metaKey;
        this.#before = board.selected;
        this.#tapped = adds ? null : at;
        if (!adds) board.select([at]);
        else if (this.#before.includes(at)) board.select(this.#before.filter((other) => other !== at));
        else board.extendTo(at);
        if (!board.selected.length) this.#gather(false);
        if (!adds && event.pointerType !== "mouse" && !this.isNumberFirst) whenHeld(event, () => this.#gather(true));
      },
      enter: (at) => {
        this.#tapped = null;
        board.extendTo(at);
      },
      end: () => this.#tapped !== null && (this.isNumberFirst || String(this.#before) === String(this.#tapped)) && this.press(),
      cancel: () => board.select(this.#before, { focus: false }),
    };
  }

  /** A number from the pad. Held, it is a place mark. */
  pressKey(number, { isHeld = false } = {}) {
    if (isHeld || !this.isNumberFirst) return this.writing.write(number, isHeld ? "places" : this.modes.pencil);
    this.board.select([]); // Or the last square would look like one of its copies.
    this.choose(number);
  }

  choose(number) {
    this.number = number;
    this.board.select(this.board.selected, { focus: false });
  }

  /** Enter, or a tap that does more than select. A square that has a number is only looked at. */
  press() {
    const { board } = this;
    if (board.selected.length !== 1) return;
    if (!this.isNumberFirst) this.markShown++;
    else if (board.number(board.cursor)) this.number = board.number(board.cursor);
    else if (this.number) this.writing.write(this.number, this.modes.pencil);
    this.onChange();
  }

  /** `placed` is the number of a place mark that was just written, if it was one. */
  wrote(placed) {
    this.markShown = Math.max(0, this.game.markAt(this.board.cursor).places.indexOf(placed));
    this.#gather(false);
  }

  #gather(isOn) {
    this.isGathering = isOn;
    this.#tapped = null;
    this.onChange();
  }
}
