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

/**
 * The news that a page starts from. The device's copy can be ahead of what was `drawn`, because the page is from
 * the cache, or because the server was restored from a backup.
 */
function laterOf(drawn, kept) {
  if (!kept || drawn.isFinished) return drawn;
  const [sender, seq] = kept.head ?? [];
  return kept.version >= drawn.version || seq > (drawn.applied[sender] ?? 0) ? { ticket: drawn.ticket, ...kept } : drawn;
}

export class Replica {
  confirmed = { marks: {} };
  /** What the player sees. */
  state;
  /** The rest of the last news: its version, head, applied, elapsed, hintsTaken, ticket and so on. */
  told = {};
  /** Whether the last news ended the game before some moves of this device had arrived. */
  wasTooLate = false;
  #seq = 0;

  /** `sender` names this tab, and `news` is as for `receive`. */
  constructor(puzzle, outbox, sender, news) {
    Object.assign(this, { puzzle, outbox, sender });
    this.receive(laterOf(news, outbox.copy), []);
  }

  get isFinished() {
    return this.told.isFinished;
  }

  get isUntouched() {
    return !this.told.version && !this.outbox.moves.length;
  }

  /** Undo and Redo name their edit, so that they mean the same however late they arrive. */
  get targets() {
    const { done, undone, redoable } = this.state;
    return { undo: done.at(-1)?.name, redo: redoable ? undone.at(-1)?.name : undefined };
  }

  /** Makes a move. False if there is nothing for it to do. */
  play(fields, now) {
    this.catchUp();
    const { targets, sender } = this;
    if (this.isFinished || (fields.do in targets && !targets[fields.do])) return false;
    const move = this.outbox.add({ ...fields, target: targets[fields.do], sender, seq: ++this.#seq, saw: this.told.version }, now);
    this.state = apply(this.puzzle, this.state, move);
    return true;
  }

  /** Shows the moves that other tabs have made. */
  catchUp() {
    if (this.outbox.read()) this.#replay();
  }

  /** The fields of the next request. It reports the `clock`, if there is one. */
  request(now, clock) {
    return { ...this.outbox.request(this.news, now, clock), version: this.told.version };
  }

  /** What the server has confirmed, as news from which another replica could start. */
  get news() {
    const { marks, checkpoint, ...stacks } = this.confirmed;
    const [done, undone] = [stacks.done, stacks.undone].map(topOf);
    const state = { checkpoint, done, undone, redoable: Math.min(stacks.redoable, undone.length) };
    const hasEarlier = this.told.hasEarlier || done.length < stacks.done.length;
    return { ...this.told, state, squares: Object.entries(marks), hasEarlier };
  }

  /**
   * `news` is the reply to a request with the moves `sent`: the JSON of game/play/replies.py, and the `squares` that
   * have changed, with their marks.
   */
  receive({ state, squares, ...told }, sent) {
    this.outbox.read();
    this.wasTooLate = this.outbox.acknowledge(told);
    const marks = overwritten(this.confirmed.marks, squares);
    this.confirmed = { ...(state ?? this.#applied(sent.filter((move) => this.outbox.isApplied(move)))), marks };
    const wentBack = told.version < this.told.version;
    this.told = { ...this.told, ...told, applied: state ? told.applied : { ...this.told.applied, ...told.applied } };
    this.outbox.keepCopy(this.news, wentBack);
    this.#replay();
  }

  #replay() {
    this.state = this.#applied(this.outbox.moves);
  }

  #applied(moves) {
    return moves.reduce((state, move) => apply(this.puzzle, state, move), this.confirmed);
  }
}
