// Quick news of a game that is open somewhere else: with other people, or on the player's own second device.
// The play page loads this only once there is some.

import { gettext } from "../core/words.js";
import { addressOf } from "../play/posting.js";
import { toast } from "../site/toast.js";
import { Party } from "./party.js";
import { Poller } from "./poller.js";

const PAUSE_MS = { together: 900, waiting: 2500, quiet: 10_000 };
const QUIET_AFTER_MS = 10 * 60_000;
// The other device reports its clock twice in this time, if it is still open.
const DEVICE_MS = 40_000;
const FINISH_SHOWN_MS = 2000;
const MOST_SELECTED = 30;

const dialog = document.getElementById("together");
const sheet = document.getElementById("together-sheet");

function loadStyles() {
  const href = document.getElementById("company").dataset.styles;
  if (document.querySelector(`link[href="${href}"]`)) return null;
  return new Promise((onload) => document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror: onload })));
}

await loadStyles();

export class Company {
  #maySit;
  #deviceHeard = -Infinity;
  #stirred = performance.now();
  #selected = null;
  #pointed = null;
  #hadNext = null;

  constructor(game, panel, onSweep) {
    const tip = Object.assign(document.createElement("p"), { className: "tip lasting", textContent: gettext("You are no longer in the shared game. This board is yours, as it stood.") });
    Object.assign(this, { game, party: new Party(game, { onSweep, onAlone: () => panel.show(tip) }), poller: new Poller(game.key, this) });
    this.#maySit = !document.getElementById("company").hidden;
    this.update();
    sheet.addEventListener("htmx:afterSwap", () => this.hear({ company: "party" }, { isUrgent: true }));
    this.poller.soon();
  }

  get isAParty() {
    return this.party.others.length > 0;
  }

  get isLive() {
    return this.poller.isRunning;
  }

  get pause() {
    const { game, party } = this;
    const isQuiet = performance.now() - this.#stirred > QUIET_AFTER_MS;
    if (game.courier.isGone) return null;
    if (game.replica.isFinished) return this.#maySit && (party.since !== null || (this.isAParty && !this.#hadNext && !isQuiet)) ? PAUSE_MS.together : null;
    if (performance.now() - this.#deviceHeard < DEVICE_MS) return PAUSE_MS.together;
    if (!this.#maySit) return null;
    return PAUSE_MS[isQuiet ? "quiet" : party.others.some(({ isHere }) => isHere) ? "together" : "waiting"];
  }

  /** Takes the news that came with a reply to moves. */
  hear({ company, version }, { isUrgent = false } = {}) {
    this.#maySit ||= company === "party";
    if (company === "device") this.#deviceHeard = performance.now();
    if (isUrgent || !this.poller.isRunning || (this.poller.failures && version)) this.poller.soon();
  }

  /** Call it whenever the board or the selection may have changed. */
  update() {
    this.party.update();
    const onward = this.#hadNext && document.querySelector("#go-on button");
    if (onward) onward.textContent = gettext("Follow the others");
    if (this.isAParty && this.#selected !== String(this.#selection)) this.#stir();
  }

  /** `what` is "invite", or nothing just to look. */
  openSheet(what = "") {
    sheet.replaceChildren();
    dialog.showModal();
    const close = () => sheet.firstChild || (dialog.close(), toast(gettext("Solving together needs the server, and it gave no link. Try again in a moment.")));
    this.#askForSheet({ values: { do: what } }).then(close, close);
  }

  /** With `byATap`, or with no square chosen, the next tap says where. */
  point({ byATap = false } = {}) {
    const { board } = this.game;
    if (!this.isAParty || this.poller.failures) return toast(gettext("Nobody else would see that just now."));
    if (!byATap && board.selected.length) return this.#pointAt(board.cursor);
    toast(gettext("Tap the square to point at."));
    const take = (event) => {
      const at = event.target.closest(".square")?.dataset.at;
      if (!at) return;
      event.stopPropagation();
      this.#pointAt(Number(at));
    };
    addEventListener("pointerdown", take, { capture: true, once: true });
  }

  look() {
    const selected = this.isAParty && this.#selected !== String(this.#selection) ? this.#selection : null;
    const [pointed, { since }] = [this.#pointed, this.party];
    [this.#pointed, this.#selected] = [null, selected ? String(selected) : this.#selected];
    return { since, selected, pointed };
  }

  onAnswer(answer, look) {
    const { replica, courier } = this.game;
    if (answer.version > replica.told.version || (answer.isFinished && !replica.isFinished) || (courier.failures && replica.outbox.moves.length)) courier.refresh();
    this.#maySit = Boolean(answer.own);
    const hasChanged = this.party.hear(answer);
    // A newcomer's clock starts from the last report.
    if (hasChanged && !replica.isFinished) courier.reportTime();
    if (answer.elapsed) this.game.timer.catchUp(answer.elapsed);
    if (hasChanged || answer.version > (look.since ?? Infinity)) this.#stirred = performance.now();
    if (hasChanged && dialog.open && sheet.querySelector("#seats")) this.#askForSheet(answer.own ? { target: "#seats", select: "#seats", swap: "outerHTML" } : {}).catch(() => {});
    if (answer.hasNext && this.#hadNext === false) this.#follow();
    this.#hadNext = answer.hasNext;
    this.update();
  }

  /** The courier finds out why the game is refused, and says so. */
  onFailure(isRefused) {
    this.#selected = null;
    if (isRefused) this.game.courier.refresh();
    else if (this.poller.failures > 1 && this.#maySit) this.party.cutOff();
  }

  get #selection() {
    return this.game.board.selected.slice(-MOST_SELECTED).toReversed();
  }

  #pointAt(at) {
    this.party.point((this.#pointed = at));
    this.#stir();
  }

  #stir() {
    this.#stirred = performance.now();
    this.poller.soon();
  }

  #askForSheet(options) {
    return htmx.ajax("POST", addressOf(this.game.key, "together"), { source: sheet, target: sheet, ...options });
  }

  #follow() {
    toast(gettext("On to the next puzzle, together…"));
    setTimeout(() => document.querySelector("dialog[open]") || document.getElementById("go-on")?.requestSubmit(), FINISH_SHOWN_MS);
  }
}
