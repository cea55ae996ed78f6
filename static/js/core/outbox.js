// A device's unacknowledged moves in one game, in the order they were made, whichever tab made them.
//
// Each move has a key of its own in the storage that tabs share, so tabs need no lock, which plain HTTP would not
// give them. Any tab may send any move: the server knows a repeat by its sender and seq.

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

  /** `storage` has load, save, forget and keysStarting. See site/storage.js. */
  constructor(storage, game) {
    this.storage = storage;
    this.prefix = `move:${game}:`;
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
    this.acknowledge({});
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

  /** `applied` has the last seq that the server has from some senders. */
  acknowledge(applied) {
    Object.assign(this.#applied, applied);
    this.#drop((move) => this.isApplied(move));
  }

  isApplied(move) {
    return move.seq <= (this.#applied[move.sender] ?? 0);
  }

  empty() {
    this.#drop(() => true);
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
