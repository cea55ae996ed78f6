// Asks the server for a game's presence, again and again. A hidden tab asks for nothing.

import { isOurs, PROTOCOL } from "../core/protocol.js";
import { addressOf } from "../play/posting.js";
import { post, succeeded } from "../site/requests.js";

const TIMEOUT_MS = 5000;
const SHORTEST_GAP_MS = 300;
const AFTER_A_FAILURE_MS = 2500;

export class Poller {
  failures = 0;
  #timeout = null;
  #isAsking = false;
  #isUrgent = false;
  #askedAt = -Infinity;

  /**
   * `listener` has look(), which gives what to send, onAnswer(answer, look), onFailure(isRefused), and `pause`:
   * how long to wait before asking again, or null to stop.
   */
  constructor(game, listener) {
    Object.assign(this, { address: addressOf(game, "presence"), listener });
    document.addEventListener("visibilitychange", () => this.soon());
    addEventListener("online", () => this.soon());
  }

  get isRunning() {
    return this.#isAsking || this.#timeout !== null;
  }

  soon() {
    this.#isUrgent = true;
    if (!this.#isAsking) this.#askIn(this.#askedAt + SHORTEST_GAP_MS - performance.now());
  }

  #askIn(ms) {
    clearTimeout(this.#timeout);
    this.#timeout = document.hidden || this.listener.pause === null ? null : setTimeout(() => this.#ask(), ms);
  }

  async #ask() {
    const look = this.listener.look();
    [this.#timeout, this.#isAsking, this.#isUrgent, this.#askedAt] = [null, true, false, performance.now()];
    const xhr = await post(this.address, { protocol: PROTOCOL, look: JSON.stringify(look) }, TIMEOUT_MS);
    this.#isAsking = false;
    this.failures = succeeded(xhr) ? 0 : this.failures + 1;
    if (this.failures) this.listener.onFailure([404, 409].includes(xhr.status) && isOurs(xhr.getAllResponseHeaders()));
    else this.listener.onAnswer(JSON.parse(xhr.responseText), look);
    if (this.#isUrgent && !this.failures) this.soon();
    else this.#askIn(Math.max(this.listener.pause, this.failures && AFTER_A_FAILURE_MS));
  }
}
