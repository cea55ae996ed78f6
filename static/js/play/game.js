// The game as this page knows it: what the server last confirmed, with the unsaved moves on top.

import { markOf } from "../board/board.js";
import { NO_HISTORY, isSame, predict } from "./predict.js";
import { MoveQueue } from "./queue.js";
import { Timer } from "./timer.js";

const TICK_MS = 15_000;
const KEEPS_NUMBERS = new Set(["note", "unnote", "erase-notes", "fill", "tidy", "checkpoint"]);

export class Game {
  #timer = new Timer();
  #history = NO_HISTORY;
  #historyAt = Number(this.state.historyAt);
  #predicted = new Map();

  /** False while an unsaved move has an effect that only the server knows. */
  isShownInFull = true;

  /** `listener` has onChange({numbersChanged, answered}), and onFailure as for the queue. */
  constructor(board, sender, listener) {
    this.board = board;
    this.listener = listener;
    this.saved = board.squares.map((square) => square.cloneNode(true));
    this.queue = new MoveQueue(sender, { onReply: (...reply) => this.#confirm(...reply), onFailure: listener.onFailure });
    this.otherTabs = new BroadcastChannel(`ripple:${sender.dataset.game}`);
    this.otherTabs.addEventListener("message", ({ data }) => data === this.#news || this.queue.refresh());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#tick() : this.queue.refresh()));
    addEventListener("focus", () => this.queue.refresh());
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** Shows and sends what an earlier page left unsent. The Back button can also bring an old page. */
  start() {
    this.#repaint([]);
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
    this.#repaint([], { numbersChanged: !KEEPS_NUMBERS.has(what) });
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

  #predict(moves) {
    return predict(moves, (at) => markOf(this.saved[at]), this.#history);
  }

  #confirm(moves, answered) {
    const squares = [...document.querySelector("#game-state template").content.children];
    this.#followHistory(moves, squares);
    for (const square of squares) this.saved[square.dataset.at] = square;
    // An answer is about the board as it was sent, which the player may have changed since.
    const numbersChanged = answered && this.queue.unsaved.some((move) => !KEEPS_NUMBERS.has(move.do));
    this.#repaint(squares.map((square) => Number(square.dataset.at)), { answered, numbersChanged });
    if (squares.length || this.isFinished) this.otherTabs.postMessage(this.#news);
  }

  /** We can foresee Undo for as long as the server does just what we expected of it. */
  #followHistory(moves, squares) {
    const { marks, history, isAll } = this.#predict(moves);
    const expected = (at) => marks.get(at) ?? markOf(this.saved[at]);
    const historyAt = Number(this.state.historyAt);
    const isAsExpected =
      isAll &&
      historyAt - this.#historyAt === history.past.length - this.#history.past.length &&
      squares.every((square) => isSame(markOf(square), expected(Number(square.dataset.at))));
    this.#history = isAsExpected ? history : NO_HISTORY;
    this.#historyAt = historyAt;
  }

  #repaint(confirmed, { answered = false, numbersChanged = false } = {}) {
    const { marks, isAll } = this.#predict(this.isFinished ? [] : this.queue.unsaved);
    let looksDifferent = false;
    for (const at of new Set([...confirmed, ...this.#predicted.keys(), ...marks.keys()])) {
      const before = this.board.number(at);
      if (marks.has(at)) this.board.paint(at, marks.get(at));
      else this.board.adopt(this.saved[at]);
      looksDifferent ||= before !== this.board.number(at);
    }
    this.#predicted = marks;
    this.isShownInFull = isAll;
    this.listener.onChange({ answered, numbersChanged: numbersChanged || (looksDifferent && !answered) });
  }
}
