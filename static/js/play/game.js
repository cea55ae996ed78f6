// The game as this page knows it: what the server last confirmed, with the unsaved moves on top.

import { markOf } from "../board.js";
import { predict } from "./predict.js";
import { MoveQueue } from "./queue.js";
import { Timer } from "./timer.js";

const TICK_MS = 15_000;

export class Game {
  #timer = new Timer();
  #predicted = new Map();

  /** `listener` has onChange({numbersChanged, answered}), and onFailure as for the queue. */
  constructor(board, sender, listener) {
    this.board = board;
    this.listener = listener;
    this.saved = board.squares.map((square) => square.cloneNode(true));
    this.queue = new MoveQueue(sender, { onReply: (answered) => this.#confirm(answered), onFailure: listener.onFailure });
    this.otherTabs = new BroadcastChannel(`ripple:${sender.dataset.game}`);
    this.otherTabs.addEventListener("message", ({ data }) => data === this.#news || this.queue.refresh());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#tick() : this.queue.refresh()));
    addEventListener("focus", () => this.queue.refresh());
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** Shows and sends what an earlier page left unsent. The Back button can also bring an old page. */
  start() {
    this.#repaint([], false);
    this.queue.refresh();
  }

  get state() {
    return document.getElementById("game-state").dataset;
  }

  get isFinished() {
    return "finished" in this.state;
  }

  get elapsed() {
    const unsent = this.queue.pending.reduce((sum, move) => sum + move.ms, this.#timer.unreported);
    return Number(this.state.elapsed) + unsent;
  }

  move(what, squares = [], number = 0) {
    if (this.isFinished) return;
    this.queue.add({ do: what, squares, number, ms: this.#timer.take() });
    this.#repaint([], false);
  }

  ask(endpoint, values = {}) {
    if (this.isFinished) return;
    this.#tick();
    this.queue.ask(endpoint, values);
  }

  get #news() {
    return `${this.state.version} ${this.isFinished}`;
  }

  #tick() {
    if (!this.isFinished && !this.queue.failures && this.#timer.unreported) {
      this.queue.add({ do: "tick", ms: this.#timer.take() });
    }
  }

  #confirm(answered) {
    const squares = [...document.querySelector("#game-state template").content.children];
    for (const square of squares) this.saved[square.dataset.at] = square;
    this.#repaint(squares.map((square) => Number(square.dataset.at)), answered);
    if (squares.length || this.isFinished) this.otherTabs.postMessage(this.#news);
  }

  #repaint(confirmed, answered) {
    const predicted = predict(this.isFinished ? [] : this.queue.unsaved, (at) => markOf(this.saved[at]));
    let numbersChanged = false;
    for (const at of new Set([...confirmed, ...this.#predicted.keys(), ...predicted.keys()])) {
      const before = this.board.number(at);
      if (predicted.has(at)) this.board.paint(at, predicted.get(at));
      else this.board.adopt(this.saved[at]);
      numbersChanged ||= before !== this.board.number(at);
    }
    this.#predicted = predicted;
    this.listener.onChange({ numbersChanged, answered });
  }
}
