// Joins a game's replica to its board, its clock, the server and other tabs.

import { minutesEast } from "../core/dates.js";
import { numbersOf } from "../core/grid.js";
import { Outbox } from "../core/outbox.js";
import { Replica } from "../core/replica.js";
import { markAt, numbersOn, overwritten } from "../core/rules.js";
import { randomName } from "../site/requests.js";
import * as storage from "../site/storage.js";
import { Courier } from "./courier.js";
import { forgetGame, keepProgress, readNews } from "./news.js";
import { Timer } from "./timer.js";

const REPORT_TIME_MS = 15_000;
// A tab leaves another's moves to it for this long, before sending them itself.
const OTHER_TAB_MS = 1000;

export class Game {
  #painted;
  #askedOf = null;

  /** `listener` has onChange({renumbered, answered, news}), and onFailure as for the courier. */
  constructor(board, sender, listener) {
    const key = sender.dataset.game;
    const drawn = readNews(document, board.element);
    Object.assign(this, { key, board, listener, outbox: new Outbox(storage, key) });
    /** The version that the device had last heard of, before this page. */
    this.lastSeen = this.outbox.copy?.version ?? drawn.version;
    this.replica = new Replica(board.puzzle, this.outbox, randomName(), drawn);
    this.leftUnsent = [...this.outbox.moves];
    this.timer = new Timer(key, this.replica.told.elapsed);
    this.timer.catchUp(this.outbox.moves.at(-1)?.clock ?? 0);
    this.#painted = overwritten({}, drawn.squares);
    this.courier = new Courier(sender, this.replica, this.timer, {
      onReply: (...reply) => this.#confirm(...reply),
      onFailure: (...failure) => {
        if (this.courier.isGone) forgetGame(key);
        listener.onFailure(...failure);
      },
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
  start(isUnbegun) {
    if (isUnbegun && this.replica.isUntouched) this.move("begin", { east: minutesEast() });
    this.#refresh();
  }

  get state() {
    return this.replica.state;
  }

  /** Even if the server has yet to hear of it. */
  get isFinished() {
    return this.replica.isFinished || this.outbox.has("finish");
  }

  get numbers() {
    return numbersOn(this.replica.puzzle, this.state.marks);
  }

  get hintsUsed() {
    // A copy that release 2 kept has only their number.
    const { hintsTaken, hints } = this.replica.told;
    const counts = hintsTaken ? Object.values(hintsTaken) : [hints];
    return counts.reduce((sum, count) => sum + count, 0) + this.outbox.moves.filter((move) => move.hint).length;
  }

  markAt(at) {
    const [number, notes, , places] = markAt(this.state.marks, at);
    return { number, notes: numbersOf(notes), places: numbersOf(places) };
  }

  /** False if there was nothing for it to do. `fields` may have `squares`, a `number` and `marks`. */
  move(what, fields = {}) {
    const isMade = !this.isFinished && !this.courier.isGone && this.replica.play({ do: what, ...fields, clock: this.timer.elapsed }, Date.now());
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
    return `${this.replica.told.version} ${this.replica.isFinished}`;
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
    if (!this.isFinished && !this.courier.failures && this.timer.elapsed > this.replica.told.elapsed) this.courier.reportTime();
  }

  #confirm(news, answered) {
    this.timer.catchUp(news.elapsed);
    this.#repaint({ answered, news });
    this.otherTabs.postMessage(this.#headline);
  }

  #repaint({ answered = false, news = null } = {}) {
    const { marks } = this.state;
    const { puzzle, confirmed } = this.replica;
    // An answer is about the board as it was sent, which the player may have changed since.
    const before = numbersOn(puzzle, answered ? confirmed.marks : this.#painted);
    const renumbered = numbersOn(puzzle, marks).flatMap((number, at) => (number === before[at] ? [] : at));
    for (const at of Object.keys({ ...this.#painted, ...marks })) {
      if (marks[at] !== this.#painted[at]) this.board.paint(Number(at), this.markAt(at));
    }
    this.#painted = marks;
    if (renumbered.length) keepProgress(this.key, marks);
    this.listener.onChange({ answered, renumbered, news });
  }
}
