// A device's unacknowledged moves in one game, in the order they were made, whichever tab made them.
//
// Each move has a key of its own in the storage that tabs share, so tabs need no lock, which plain HTTP would not
// give them. Any tab may send any move: the server knows a repeat by its sender and seq.

import { PROTOCOL } from "./protocol.js";
import { nameOf } from "./rules.js";

const MOST_MOVES = 99; // game/moves/move.py takes 100, and one is for the clock.
const MOST_LETTERS = 200_000;

const isMove = (move) => typeof move?.sender === "string" && Number.isInteger(move.seq) && Number.isInteger(move.made);
const inOrder = (a, b) => a.made - b.made || (a.sender === b.sender ? a.seq - b.seq : a.sender < b.sender ? -1 : 1);

export class Outbox {
  /** A move stays here until this tab has seen it applied, even if another tab has removed it from storage. */
  moves = [];
  #applied = {};
  #unkept = [];
  #isCopyWanted = false;

  /** `storage` has load, save, forget and keysStarting. See site/storage.js. */
  constructor(storage, game) {
    Object.assign(this, { storage, prefix: `move:${game}:`, copyKey: `game:${game}` });
  }

  /** What the device last heard of the game, as news. With that, its moves can be saved whatever the server lacks. */
  get copy() {
    return this.storage.load(this.copyKey, null);
  }

  /** Another tab may have kept later news, which stands unless the server itself `wentBack`, as after a restore. */
  keepCopy(news, wentBack) {
    if (wentBack || news.version >= (this.copy?.version ?? 0)) this.storage.save(this.copyKey, news);
  }

  /** False while closing this tab would lose a move, because storage is full or blocked. */
  get isKept() {
    return !this.#unkept.length;
  }

  /** As many of the oldest moves as one request can carry. */
  get nextBatch() {
    let letters = 0;
    return this.moves.slice(0, MOST_MOVES).filter((move, index) => (letters += JSON.stringify(move).length) <= MOST_LETTERS || !index);
  }

  has(what) {
    return this.moves.some((move) => move.do === what);
  }

  /** Takes up what other tabs have added. True if there was any. */
  read() {
    const known = new Set(this.moves.map((move) => this.#key(move)));
    const keys = this.storage.keysStarting(this.prefix).filter((key) => !known.has(key));
    const found = keys.map((key) => this.storage.load(key, null)).filter(isMove);
    if (!found.length) return false;
    this.moves = [...this.moves, ...found].toSorted(inOrder);
    this.#drop((move) => this.isApplied(move));
    return true;
  }

  /** Gives the move, with when it was `made`: always after the last, even if the clock is put back. */
  add(fields, now) {
    const move = { ...fields, made: Math.max(now, (this.moves.at(-1)?.made ?? 0) + 1) };
    this.moves.push(move);
    this.#unkept.push(move);
    this.#keep();
    return move;
  }

  /** The fields of a request with the next batch. `kept` is like `copy`. */
  request(kept, now, clock = 0) {
    const moves = clock ? [...this.nextBatch, { sender: "clock", seq: 0, do: "tick", clock }] : this.nextBatch;
    const fields = { protocol: PROTOCOL, moves: JSON.stringify(moves), now };
    if (kept.head) fields.head = JSON.stringify(kept.head);
    if (this.#isCopyWanted || this.has("begin")) {
      const { ticket, squares = [], state, applied, elapsed, hintsTaken: hints, heard, isShared } = kept;
      fields.copy = JSON.stringify({ ticket, marks: Object.fromEntries(squares), checkpoint: state?.checkpoint, applied, elapsed, hints, heard, isShared });
    }
    return fields;
  }

  /** `applied` has the last seq that the server has from some senders. True if a finish leaves moves unplayed. */
  acknowledge({ applied, isFinished }) {
    this.#isCopyWanted = false;
    Object.assign(this.#applied, applied);
    const isTooLate = isFinished && this.moves.some((move) => !this.isApplied(move) && move.do !== "begin");
    this.#drop((move) => isFinished || this.isApplied(move));
    return isTooLate;
  }

  /** Acts on the server's own reason for refusing a request, if it gave one. True to send again at once. */
  heed(refusal) {
    if (refusal === "deleted") this.#drop(() => true);
    return refusal === "missing" && !this.#isCopyWanted && (this.#isCopyWanted = true);
  }

  isApplied(move) {
    return move.seq <= (this.#applied[move.sender] ?? 0);
  }

  #drop(isOver) {
    for (const move of this.moves.filter(isOver)) this.storage.forget(this.#key(move));
    this.moves = this.moves.filter((move) => !isOver(move));
    this.#unkept = this.#unkept.filter((move) => !isOver(move));
    this.#keep();
  }

  /** In order, and with no gap: once another tab had sent a later move, the earlier would count as a repeat. */
  #keep() {
    while (this.#unkept.length && this.storage.save(this.#key(this.#unkept[0]), this.#unkept[0])) this.#unkept.shift();
  }

  #key(move) {
    return this.prefix + nameOf(move);
  }
}
