// Joins a game's replica to its board, its clock, the server and other tabs.

import { numbersOf } from "../core/grid.js";
import { Outbox } from "../core/outbox.js";
import { Replica } from "../core/replica.js";
import { markAt, numbersOn } from "../core/rules.js";
import { randomName } from "../site/requests.js";
import * as storage from "../site/storage.js";
import { Courier } from "./courier.js";
import { readNews } from "./news.js";
import { Timer } from "./timer.js";

const REPORT_TIME_MS = 15_000;
// A tab leaves another's moves to it for this long, before sending them itself.
const OTHER_TAB_MS = 1000;

export class Game {
  #painted;
  #savedTime;
  #askedOf = null;

  /** `listener` has onChange({numbersChanged, answered, news}), and onFailure as for the courier. */
  constructor(board, sender, listener) {
    const key = sender.dataset.game;
    const news = readNews(board.element);
    Object.assign(this, { board, listener, outbox: new Outbox(storage, key), timer: new Timer(key, news.elapsed) });
    this.replica = new Replica(board.puzzle, this.outbox, randomName(), news);
    this.#painted = this.replica.confirmed.marks;
    this.#savedTime = news.elapsed;
    this.courier = new Courier(sender, this.replica, this.timer, {
      onReply: (...reply) => this.#confirm(...reply),
      onFailure: listener.onFailure,
    });
    this.otherTabs = new BroadcastChannel(`ripple:${key}`);
    this.otherTabs.addEventListener("message", ({ data }) => data === this.#headline || this.#refresh());
    storage.watch(this.outbox.prefix, () => {
      this.#catchUp();
      setTimeout(() => this.courier.sendMoves(), OTHER_TAB_MS);
    });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#reportTime() : this.#refresh()));
    addEventListener("focus", () => this.#refresh());
    addEventListener("beforeunload", (event) => this.outbox.isKept || event.preventDefault());
    setInterval(() => this.#reportTime(), REPORT_TIME_MS);
  }

  /** Shows and sends what an earlier page left unsent. The Back button can also bring an old page. */
  start() {
    this.#refresh();
  }

  get state() {
    return this.replica.state;
  }

  get isFinished() {
    return this.replica.isFinished;
  }

  markAt(at) {
    const [number, notes] = markAt(this.state.marks, at);
    return { number, notes: numbersOf(notes) };
  }

  /** False if there was nothing for it to do. `fields` may have `squares`, a `number` and `marks`. */
  move(what, fields = {}) {
    const isMade = this.replica.play({ do: what, ...fields, clock: this.timer.elapsed }, Date.now());
    this.courier.sendMoves();
    this.#repaint();
    return isMade;
  }

  /** Asking again while the answer is on its way does nothing. */
  ask(endpoint, values = {}) {
    if (this.isFinished || (this.courier.question?.endpoint === endpoint && this.#askedOf === this.state)) return;
    this.#askedOf = this.state;
    this.courier.ask(endpoint, values);
  }

  get #headline() {
    return `${this.replica.version} ${this.isFinished}`;
  }

  #catchUp() {
    this.replica.catchUp();
    this.#repaint();
  }

  #refresh() {
    this.#catchUp();
    this.courier.refresh();
  }

  #reportTime() {
    if (!this.isFinished && !this.courier.failures && this.timer.elapsed > this.#savedTime) this.courier.reportTime();
  }

  #confirm(news, answered) {
    this.#savedTime = news.elapsed;
    this.timer.catchUp(news.elapsed);
    this.#repaint({ answered, news });
    this.otherTabs.postMessage(this.#headline);
  }

  #repaint({ answered = false, news = null } = {}) {
    const { marks } = this.state;
    const { puzzle, confirmed } = this.replica;
    // An answer is about the board as it was sent, which the player may have changed since.
    const before = numbersOn(puzzle, answered ? confirmed.marks : this.#painted);
    const numbersChanged = numbersOn(puzzle, marks).some((number, at) => number !== before[at]);
    for (const at of Object.keys({ ...this.#painted, ...marks })) {
      if (marks[at] === this.#painted[at]) continue;
      const [number, notes, struck] = markAt(marks, at);
      this.board.paint(Number(at), { number, notes: numbersOf(notes), struck: numbersOf(struck) });
    }
    this.#painted = marks;
    this.listener.onChange({ answered, numbersChanged, news });
  }
}
