// The play page: wires the board, the buttons and the keys to the game.

import { Board } from "../board/board.js";
import { emptySquares, isSolved } from "../core/advice.js";
import { clock } from "../core/dates.js";
import { numbersOf } from "../core/grid.js";
import { gettext, sentences } from "../core/words.js";
import * as storage from "../site/storage.js";
import { ignoreSecondTap, whenHeld } from "../site/taps.js";
import { toast } from "../site/toast.js";
import { celebrate, fadeSpentMarks, markConflicts } from "./effects.js";
import { ownFinish, shareResult } from "./finish.js";
import { Game } from "./game.js";
import { showSelection } from "./highlights.js";
import { Modes } from "./modes.js";
import { Panel } from "./panel.js";
import { fateOfMoves, showSaveSign } from "./save-sign.js";
import { Selecting } from "./selecting.js";
import { listenForKeys, lookingKeys } from "./shortcuts.js";
import { StandIn } from "./stand-in.js";
import { Writing } from "./writing.js";
import { Zoom } from "./zoom.js";

// After this long, the page answers Check or Hint itself.
const ANSWERS_ALONE_AFTER_MS = 4000;

const page = document.querySelector(".play");
const sender = document.getElementById("sender");
const settings = document.querySelector(".settings").elements;
const button = (name) => page.querySelector(`[data-do="${name}"]`);

const board = new Board(document.getElementById("board"), onSelect);
const panel = new Panel(document.getElementById("panel"), board, () => zoom.viewport.fitScene());
const game = new Game(board, sender, { onChange, onFailure });
const standIn = new StandIn(game, panel, sender.dataset);
const modes = new Modes(page, game.key);
const writing = new Writing(game, settings, onWrite);
const selecting = new Selecting(game, writing, modes, settings, onSelect);
const zoom = new Zoom(game, page.querySelector(".zoom"), selecting.strokes);

let withdrawFailure = null;
let company = null;

/** Most games are played alone on one device, and never load this. */
async function meetCompany() {
  const { Company } = await import("../together/company.js");
  return (company ??= new Company(game, panel, actions.dismiss));
}

function onSelect() {
  company?.update();
  showSelection(selecting);
}

const isFull = () => !emptySquares(board.puzzle, game.numbers).length;

/** What goes by the clock. */
function showTime() {
  const timer = document.getElementById("timer");
  timer.hidden = !settings.timer.checked;
  timer.textContent = clock(game.timer.shown);
  showSaveSign(document.getElementById("save-sign"), game);
  const { question } = game.courier;
  const waited = question && performance.now() - question.since;
  if (waited > ANSWERS_ALONE_AFTER_MS && answerAlone(question)) return;
  if (question) panel.wait(question.endpoint, waited);
  else if (panel.isWaiting) actions.dismiss();
}

/** A pause stops the clock, and all that could change the board. */
function showPause() {
  const isPaused = modes.isOn("pause");
  game.timer.hold(isPaused || game.isFinished || game.courier.isGone);
  for (const each of page.querySelectorAll(".menu [data-do]")) each.disabled = isPaused;
  page.classList.toggle("has-checkpoint", Boolean(game.state.checkpoint));
}

function onWrite(number, pencil) {
  selecting.wrote(pencil === "places" && number);
  if (pencil && !selecting.isNumberFirst) zoom.showNotes();
}

function onChange({ renumbered = [], answered, news }) {
  const numbersChanged = renumbered.length > 0;
  const isRight = isSolved(board.puzzle, game.numbers);
  game.timer.setSolved(isRight);
  showPause();
  if (game.isFinished) finish();
  else if (answered) panel.wake();
  // Other people write all the time, and nothing could be read if that put it away.
  const isKept = numbersChanged && news && !answered && !game.isFinished && company?.isAParty && panel.outlast(renumbered);
  // Another device may have changed the board before our finish arrived.
  if (!game.isFinished && ((numbersChanged && !isKept) || page.classList.contains("finished"))) actions.dismiss();
  page.classList.toggle("gone", game.courier.isGone);
  page.classList.toggle("finished", game.isFinished);
  page.classList.toggle("begun", game.state.done.length > 0);
  if (news) tell(news);
  const { targets, told } = game.replica;
  button("undo").ariaDisabled = !targets.undo && !told.hasEarlier;
  button("redo").ariaDisabled = !targets.redo;
  button("check").classList.toggle("invites", isFull());
  if (settings.conflicts.checked) markConflicts(board, true);
  fadeSpentMarks(board);
  onSelect();
  showTime();
  if (numbersChanged && settings.finish.checked && isRight) ask("check");
}

function tell(news) {
  const [{ sparedANumber, wasPlayedElsewhere }, wasLive] = [news, company?.isLive];
  if (news.company) meetCompany().then(() => company.hear(news), () => {});
  withdrawFailure?.();
  setTimeout(() => standIn.prepare(), 1000);
  if (panel.restsOn === "not-yours") actions.dismiss();
  if (game.replica.wasTooLate) toast(gettext("This game was already solved when your last moves here arrived. That solve stands."));
  else if (sparedANumber && news.company !== "party") toast(gettext("This game was also played on another device. The numbers from there were kept."));
  else if (wasPlayedElsewhere && !wasLive) toast(gettext("Moves from another device have been added. In any square, the later one stands."));
}

function onFailure(message, givesUp) {
  const { question, failures, isGone, refusal } = game.courier;
  if (isGone) {
    actions.dismiss();
    return onChange({});
  }
  if (question && answerAlone(question)) return;
  if (refusal === "not-yours" && panel.isResting && !game.isFinished) actions.dismiss();
  if (givesUp && panel.isWaiting) panel.rest("unanswered");
  if (givesUp) toast(message);
  // One lost request is nothing to worry anyone with.
  else if (failures === 3 && game.outbox.moves.length && refusal !== "not-yours") withdrawFailure = toast(sentences(message, fateOfMoves(game.outbox)));
  showTime();
}

function finish() {
  if (game.courier.isGone) return;
  if (!panel.element.querySelector(".finish")) panel.show(ownFinish(game, sender.dataset));
  if (page.classList.contains("finished")) return;
  const from = board.cursor ?? Math.floor(board.squares.length / 2);
  page.classList.add("finished");
  modes.setPause(false);
  panel.wake();
  board.select([]);
  if (!page.classList.contains("ready")) return;
  zoom.viewport.zoomBy(0);
  celebrate(board, from);
  ignoreSecondTap();
  document.getElementById("panel-next").focus();
}

function ask(endpoint, values) {
  panel.element.ariaLive = "polite";
  const isCutOff = !navigator.onLine || game.courier.failures > 0;
  if (!game.isFinished && !(isCutOff && answerAlone({ endpoint, values }))) game.ask(endpoint, values);
}

/** False if only the server could answer. */
function answerAlone({ endpoint, values }) {
  const { courier } = game;
  const { question } = courier;
  courier.question = null;
  if (courier.isGone || !standIn.answer(endpoint, values)) {
    courier.question = question;
    return false;
  }
  courier.dropQuestion();
  return true;
}

/** Says `news` only of a move that has changed something. */
function announced(move, news, fields) {
  const before = game.state;
  if (game.move(move, fields)) toast(game.state === before ? gettext("That would change nothing.") : news);
}

function undo() {
  if (game.move("undo") || game.isFinished || !game.replica.told.hasEarlier) return;
  toast(gettext("Earlier moves are kept on the server. Try again once it has answered."));
}

function hint({ applies }) {
  if (!panel.advanceHint({ applies })) ask("hint", { near: board.cursor ?? "" });
}

function togglePencil(pencil) {
  modes.togglePencil(pencil);
  showSelection(selecting);
  if (modes.pencil) zoom.showNotes();
}

const actions = {
  undo,
  redo: () => game.move("redo"),
  erase: () => writing.erase(),
  notes: () => togglePencil("notes"),
  places: () => togglePencil("places"),
  check: () => ask("check"),
  hint: () => hint({ applies: false }),
  dismiss() {
    if (game.courier.isGone) panel.rest("gone");
    else if (game.courier.refusal === "not-yours" && !game.isFinished) panel.rest("not-yours");
    else if (!game.isFinished) panel.rest(isFull() ? "full" : "idle");
  },
  fill() {
    const aside = board.element.querySelector(".place-marks") && gettext("It goes by the numbers, and not by your place marks.");
    announced("fill-blanks", sentences(gettext("Noted every number that could fit, in the squares that had no notes."), aside));
    zoom.showNotes();
  },
  tidy: () => announced("tidy", gettext("Removed the notes that a number on the board rules out.")),
  checkpoint: () => announced("checkpoint", gettext("Checkpoint set. You can come back to it at any time.")),
  return: () => announced("return", gettext("Back at your checkpoint.")),
  rewind({ dataset }) {
    const news = dataset.whole === "true" ? gettext("Rewound to before the mistake. Undo takes that back.") : gettext("Took out what was wrong. Undo takes that back.");
    announced("rewind", news, { marks: JSON.parse(dataset.marks) });
  },
  clear: () => announced("clear", gettext("Cleared. Undo brings it all back.")),
  share: () => shareResult(panel.element.querySelector(".finish")),
  invite: () => meetCompany().then(() => company.openSheet("invite"), () => toast(gettext("We can’t reach the server. Check your connection."))),
  people: () => company?.openSheet(),
  point: () => company?.point({ byATap: selecting.isNumberFirst }),
  "take-back": () => company.party.takeBack(),
  pause() {
    if (game.isFinished) return;
    modes.setPause(!modes.isOn("pause"));
    showPause();
    if (modes.isOn("pause")) return document.getElementById("resume").focus();
    board.element.querySelector("[tabindex='0']").focus({ preventScroll: true });
    ignoreSecondTap();
  },
  apply({ dataset }) {
    const [at, number, marks] = [Number(dataset.at), Number(dataset.value), JSON.parse(dataset.notes ?? "{}")];
    const placed = Object.keys(marks).find((square) => marks[square][3]);
    const isFromAHint = true;
    board.select([Number(placed ?? at)]);
    board.revealCursor();
    if (dataset.notes) {
      // The caption tells of place marks, and a toast would cover it.
      if (!placed) announced("mend-notes", gettext("Changed your notes. The next hint goes on from there."), { marks, isFromAHint });
      else if (game.move("mend-notes", { marks, isFromAHint })) selecting.wrote(numbersOf(marks[placed][3])[0]);
      actions.dismiss();
      if (Object.values(marks).some(([, notes]) => notes)) zoom.showNotes();
    } else if (number) writing.enter(at, number, { isFromAHint });
    else game.move("erase", { squares: [at], isFromAHint });
    if (isFull()) ask("check");
  },
};

const shortcuts = {
  undo,
  redo: actions.redo,
  n() {
    actions.notes();
    toast(modes.isOn("notes") ? gettext("Notes on") : gettext("Notes off"));
  },
  m() {
    actions.places();
    toast(modes.isOn("places") ? gettext("Place marks on") : gettext("Place marks off"));
  },
  ...lookingKeys(game),
  c: actions.check,
  h: () => hint({ applies: true }),
  o: () => company?.point(),
  p: actions.pause,
  Enter: () => selecting.press(),
  " ": () => selecting.press(),
  Delete: actions.erase,
  Backspace: actions.erase,
  Escape: () => (panel.isResting ? board.select(board.selected.slice(-1)) : actions.dismiss()),
  "?": () => document.getElementById("keys").showModal(),
  "+": () => zoom.viewport.zoom("in"),
  "=": () => zoom.viewport.zoom("in"),
  "-": () => zoom.viewport.zoom("out"),
};

listenForKeys(board, shortcuts, {
  isPaused: () => modes.isOn("pause"),
  onDigit(digit, pencil) {
    if (selecting.isNumberFirst && !pencil && page.querySelector(`.pad [data-number="${digit}"]`)) selecting.choose(digit);
    else writing.type(digit, pencil ?? modes.pencil);
  },
});

page.addEventListener("click", ({ target }) => {
  const pressed = target.closest("button");
  const { number, ask: endpoint, stage, near = "", do: action } = pressed?.dataset ?? {};
  if (action === "hint" || endpoint || (action && panel.element.contains(pressed)) || pressed?.form?.method === "dialog") ignoreSecondTap();
  if (number) selecting.pressKey(Number(number));
  else if (endpoint) ask(endpoint, { stage, near });
  else actions[action]?.(pressed);
});

page.querySelector(".pad").addEventListener("pointerdown", (event) => {
  const number = Number(event.target.closest(":enabled")?.dataset.number);
  if (number && event.button === 0) whenHeld(event, () => selecting.pressKey(number, { isHeld: true }));
});
for (const part of page.querySelectorAll(".pad, .stage")) part.addEventListener("contextmenu", (event) => event.pointerType !== "mouse" && event.preventDefault());

document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  board.goTo(board.cursor ?? 0);
});

// The focus stays on the board while the pad is used.
page.querySelector(".controls").addEventListener("mousedown", (event) => event.preventDefault());

for (const box of settings) {
  const key = box.dataset.key ?? `setting:${box.name}`;
  box.checked = storage.load(key, box.defaultChecked);
  box.addEventListener("change", () => {
    storage.save(key, box.checked);
    showSelection(selecting);
    markConflicts(board, settings.conflicts.checked);
    showTime();
  });
}

board.element.querySelector("[role=grid]").ariaMultiSelectable = "true";
board.followFocus();
actions.dismiss();
game.start("unbegun" in sender.dataset);
page.classList.add("ready");
if (!document.getElementById("company").hidden || storage.load(`party:${game.key}`, null)) meetCompany().catch(() => {});
if (navigator.serviceWorker?.controller) standIn.prepare();
setInterval(showTime, 250);
