// A game's moves on a board, forwards and backwards. game/review/replay.py makes the data.

import { numbersOf } from "../core/grid.js";
import { gettext, ngettext } from "../core/words.js";

export class Replay {
  /** How many moves are on the board. */
  played = 0;

  constructor(board, { answer, byTime, start, moves }) {
    Object.assign(this, { board, answer, byTime, length: moves.length });
    this.changes = moves.map(([, changes]) => changes);
    /** By moves played, the place along the scrubber. */
    this.places = [start, ...moves.map(([place]) => place)];
    for (const [at, number] of board.numbers.entries()) this.#markIfWrong(at, number);
  }

  playedBy = (place) => this.places.findLastIndex((each) => each <= place);

  show(played) {
    if (played === this.played) return;
    const marks = new Map();
    for (; this.played < played; this.played++) {
      for (const [at, , after] of this.changes[this.played]) marks.set(at, after);
    }
    for (; this.played > played; this.played--) {
      for (const [at, before] of this.changes[this.played - 1]) marks.set(at, before);
    }
    for (const [at, [number, notes, , places]] of marks) {
      this.board.paint(at, { number, notes: numbersOf(notes), places: numbersOf(places) });
      this.#markIfWrong(at, number);
    }
    const latest = this.#latest.map(([at]) => at);
    this.board.highlight({ equal: latest });
    if (latest.length === 1) this.#bringIntoView(latest[0]);
  }

  /** The latest move, in words. */
  get description() {
    const changes = this.#latest;
    if (!changes.length) return gettext("The start");
    const count = changes.length;
    if (count > 1) return ngettext("{count} square changed", "{count} squares changed", count, { count });
    const [[at, [before, , , placesBefore], [number, , , places]]] = changes;
    const slots = { square: this.board.name(at), number };
    if (number === before) return places === placesBefore ? gettext("Notes at {square}", slots) : gettext("Place marks at {square}", slots);
    if (!number) return gettext("{square} emptied", slots);
    return number === this.answer[at] ? gettext("{number} at {square}", slots) : gettext("A wrong {number} at {square}", slots);
  }

  /** A number matters more than the notes that were tidied away with it. */
  get #latest() {
    const changes = this.changes[this.played - 1] ?? [];
    const numbers = changes.filter(([, [before], [after]]) => before !== after);
    return numbers.length ? numbers : changes;
  }

  #markIfWrong(at, number) {
    this.board.squares[at].classList.toggle("conflict", ![0, this.answer[at]].includes(number));
  }

  #bringIntoView(at) {
    if (this.board.isInView(at)) return;
    const stage = this.board.element.closest(".stage");
    const [square, view] = [this.board.squares[at], stage].map((each) => each.getBoundingClientRect());
    stage.scrollBy(square.x - view.x - view.width / 2, square.y - view.y - view.height / 2);
  }
}
