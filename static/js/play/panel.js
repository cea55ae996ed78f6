// The message beside the board: what Check or Hint said, or that it is being waited for.

import { Walkthrough } from "../board/walkthrough.js";
import { gettext } from "../core/words.js";

// A quick answer shows nothing first. One that follows a message leaves that in view for longer.
const SHOWN_AFTER_MS = { resting: 300, reading: 1500 };
const SLOW_MS = 4000;

const showMore = (words) => words.classList.toggle("goes-on", words.scrollHeight - words.clientHeight - words.scrollTop > 3);

export class Panel {
  #walkthrough = null;
  /** The `kind` that was last given to `rest`, until a message replaces it. */
  restsOn = null;

  /** `onScene` is called whenever the board shows another. */
  constructor(element, board, onScene) {
    Object.assign(this, { element, board, onScene });
  }

  get isResting() {
    return this.restsOn !== null;
  }

  get isWaiting() {
    return Boolean(this.restsOn?.startsWith("waiting"));
  }

  get hasHint() {
    return Boolean(this.element.querySelector(".hint"));
  }

  /** Says that the question to `endpoint` has had no answer for `ms`. */
  wait(endpoint, ms) {
    if (ms > SHOWN_AFTER_MS[this.isResting ? "resting" : "reading"]) this.rest(`waiting-${ms > SLOW_MS ? "long" : endpoint}`);
  }

  /** Shows a message that the page made. As with the server's, the focus goes on to its main button. */
  show(message) {
    const hadFocus = this.element.contains(document.activeElement);
    this.element.replaceChildren(message);
    if (hadFocus) (document.getElementById("panel-next") ?? this.element).focus();
    this.wake();
  }

  /** Brings to life what has just been put in the panel. */
  wake() {
    this.restsOn = null;
    this.board.showScene(this.element.querySelector(".panel-scene"));
    this.board.revealScene();
    const frames = this.element.querySelector(".walkthrough");
    this.#walkthrough = frames && new Walkthrough(frames, this.board, () => this.#fit());
    if (frames?.contains(document.activeElement)) frames.querySelector("[data-step=next]")?.focus();
    // A long message scrolls, and the keyboard must be able to reach it.
    const words = this.element.querySelector(".words");
    if (!words) return;
    words.tabIndex = 0;
    words.addEventListener("scroll", () => showMore(words));
    this.#fit();
  }

  /** Keeps a message over other people's numbers in these squares, and says so. False if it has to go. */
  outlast(squares) {
    const message = this.element.querySelector(".message");
    if (this.isResting || !message || squares.includes(Number(message.dataset.square))) return false;
    if (message.querySelector(".since")) return true;
    // Its mistake may be mended by now, and Rewind would still take out all that came after.
    const rewind = message.querySelector("[data-do=rewind]");
    rewind?.removeAttribute("data-do");
    if (rewind) [rewind.dataset.ask, rewind.textContent] = ["check", gettext("Check again")];
    message.querySelector(".words").append(Object.assign(document.createElement("p"), { className: "since", textContent: gettext("The board has changed since.") }));
    showMore(message.querySelector(".words"));
    return true;
  }

  /** The panel never grows, so long words get smaller. */
  #fit() {
    const words = this.element.querySelector(".words");
    this.onScene();
    words.classList.remove("long");
    words.classList.toggle("long", words.scrollHeight > words.clientHeight + 1);
    words.scrollTop = 0;
    showMore(words);
  }

  /** `kind` names one of the page's `panel-` templates. */
  rest(kind) {
    if (this.restsOn === kind) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.restsOn = kind;
    this.#walkthrough = null;
    this.element.ariaLive = kind === "idle" ? "off" : "polite";
    this.element.replaceChildren(document.getElementById(`panel-${kind}`).content.cloneNode(true));
    this.board.showScene(null);
    if (hadFocus) this.board.element.querySelector("[tabindex='0']").focus({ preventScroll: true });
  }

  /** The next stage of the hint on show, and with `applies`, its Apply. False if there is no hint. */
  advanceHint({ applies }) {
    if (!this.hasHint) return false;
    const next = document.getElementById("panel-next");
    const walkthrough = this.#walkthrough;
    if (walkthrough && walkthrough.index < walkthrough.last) walkthrough.go(walkthrough.index + 1);
    else if (applies || !walkthrough) next.click();
    else next.focus();
    return true;
  }
}
