// The game as one tab knows it: what the server last confirmed, with the device's unsaved moves on top.

import { apply, overwritten } from "./rules.js";

const EDITS_KEPT = 100;
const SQUARES_KEPT = 2000;

/** The latest edits of a stack, about as many as game/play/replies.py sends. */
function topOf(edits) {
  let squares = 0;
  const fits = (edit) => squares < SQUARES_KEPT && (squares += Object.keys(edit.squares).length);
  return edits.slice(-EDITS_KEPT).toReversed().filter(fits).toReversed();
}

export class Replica {
  confirmed = { marks: {} };
  /** What the player sees. */
  state;
  /** The server can undo further back than `state.done` goes. */
  hasEarlier = false;
  isFinished = false;
  version;
  #seq = 0;

  /** `sender` names this tab, and `news` is as for `receive`. */
  constructor(puzzle, outbox, sender, news) {
    Object.assign(this, { puzzle, outbox, sender });
    this.receive(news, []);
  }

  /** Undo and Redo name their edit, so that they mean the same however late they arrive. */
  get targets() {
    const { done, undone, redoable } = this.state;
    return { undo: done.at(-1)?.name, redo: redoable ? undone.at(-1)?.name : undefined };
  }

  /** Makes a move. False if there is nothing for it to do. */
  play(fields, now) {
    this.catchUp();
    const { targets, sender, version } = this;
    if (this.isFinished || (fields.do in targets && !targets[fields.do])) return false;
    const move = this.outbox.add({ ...fields, target: targets[fields.do], sender, seq: ++this.#seq, saw: version }, now);
    this.state = apply(this.puzzle, this.state, move);
    return true;
  }

  /** Shows the moves that other tabs have made. */
  catchUp() {
    if (this.outbox.read()) this.#replay();
  }

  /** What the server has confirmed, as news from which another replica could start. */
  get news() {
    const { marks, checkpoint, ...stacks } = this.confirmed;
    const [done, undone] = [stacks.done, stacks.undone].map(topOf);
    const state = { checkpoint, done, undone, redoable: Math.min(stacks.redoable, undone.length) };
    const hasEarlier = this.hasEarlier || done.length < stacks.done.length;
    return { applied: {}, state, squares: Object.entries(marks), hasEarlier, version: this.version, isFinished: this.isFinished };
  }

  /**
   * `news` is the reply to a request with the moves `sent`. It has the `version`, `isFinished`, the `squares` that
   * have changed with their marks, and the JSON of game/play/replies.py.
   */
  receive(news, sent) {
    this.outbox.read();
    this.outbox.acknowledge(news.applied);
    const marks = overwritten(this.confirmed.marks, news.squares);
    const state = news.state ?? this.#applied(sent.filter((move) => this.outbox.isApplied(move)));
    this.confirmed = { ...state, marks };
    this.hasEarlier = news.hasEarlier ?? this.hasEarlier;
    this.version = news.version;
    this.isFinished = news.isFinished;
    if (this.isFinished) this.outbox.empty();
    this.#replay();
  }

  #replay() {
    this.state = this.#applied(this.outbox.moves);
  }

  #applied(moves) {
    return moves.reduce((state, move) => apply(this.puzzle, state, move), this.confirmed);
  }
}
