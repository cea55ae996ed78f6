// The play page: wires the board, the buttons and the keys to the game.

import { Board } from "../board/board.js";
import { Viewport } from "../board/viewport.js";
import { gettext } from "../core/words.js";
import { digitOf, historyKey, isTyping, letterOf } from "../site/keys.js";
import * as storage from "../site/storage.js";
import { toast } from "../site/toast.js";
import { celebrate, markConflicts } from "./effects.js";
import { Game } from "./game.js";
import { Panel } from "./panel.js";
import { fateOfMoves, showSaveSign } from "./save-sign.js";
import { clock } from "./timer.js";
import { Writing } from "./writing.js";

const page = document.querySelector(".play");
const sender = document.getElementById("sender");
const settings = document.querySelector(".settings").elements;
const button = (name) => page.querySelector(`[data-do="${name}"]`);
const isOn = (name) => button(name).ariaPressed === "true";

const board = new Board(document.getElementById("board"), showSelection);
const panel = new Panel(document.getElementById("panel"), board);
const game = new Game(board, sender, { onChange, onFailure });
const writing = new Writing(game, settings);
const viewport = new Viewport(board, page.querySelector(".zoom"), selecting());

let withdrawFailure = null;

const isFull = () => board.squares.every((_, at) => board.number(at) || !board.isFree(at));

function selecting() {
  let before;
  return {
    start({ at }, event) {
      before = board.selected;
      const adds = isOn("several") || event.shiftKey || event.ctrlKey || event.metaKey;
      if (!adds) board.select([at]);
      else if (before.includes(at)) board.select(before.filter((other) => other !== at));
      else board.extendTo(at);
    },
    enter: (at) => board.extendTo(at),
    cancel: () => board.select(before, { focus: false }),
  };
}

function showSelection() {
  board.highlight();
  const largest = board.selected.length ? writing.largest : Infinity;
  for (const key of page.querySelectorAll(".pad button")) key.disabled = Number(key.dataset.number) > largest;
}

/** What goes by the clock. */
function showTime() {
  const timer = document.getElementById("timer");
  timer.hidden = !settings.timer.checked;
  timer.textContent = clock(game.timer.elapsed);
  showSaveSign(document.getElementById("save-sign"), game);
  const { question } = game.courier;
  if (question) panel.wait(question.endpoint, performance.now() - question.since);
  else if (panel.isWaiting) actions.dismiss();
}

function onChange({ numbersChanged, answered, news }) {
  if (game.isFinished) finish();
  else if (answered) panel.wake();
  if (numbersChanged) actions.dismiss();
  if (news) tell(news);
  const { targets, hasEarlier } = game.replica;
  button("undo").ariaDisabled = !targets.undo && !hasEarlier;
  button("redo").ariaDisabled = !targets.redo;
  button("return").disabled = !game.state.checkpoint;
  button("check").classList.toggle("invites", isFull());
  if (settings.conflicts.checked) markConflicts(board, true);
  showSelection();
  showTime();
}

function tell({ sparedANumber, wasPlayedElsewhere }) {
  withdrawFailure?.();
  if (sparedANumber) toast(gettext("This game was also played on another device. The numbers from there were kept."));
  else if (wasPlayedElsewhere) toast(gettext("Moves from another device have been added. In any square, the later one stands."));
}

function onFailure(message, givesUp) {
  if (givesUp && panel.isWaiting) panel.rest("unanswered");
  if (givesUp) toast(message);
  // One lost request is nothing to worry anyone with.
  else if (game.courier.failures === 3 && game.outbox.moves.length) {
    withdrawFailure = toast(`${message} ${fateOfMoves(game.outbox)}`);
  }
  showTime();
}

function finish() {
  if (page.classList.contains("finished")) return;
  const from = board.cursor ?? Math.floor(board.squares.length / 2);
  page.classList.add("finished");
  panel.wake();
  board.select([]);
  celebrate(board, from);
  document.getElementById("panel-next").focus();
}

function toggle(name) {
  button(name).ariaPressed = !isOn(name);
  page.classList.toggle("writes-notes", isOn("notes"));
}

function ask(endpoint, values) {
  panel.element.ariaLive = "polite";
  game.ask(endpoint, values);
}

function announced(move, news, fields) {
  if (game.move(move, fields)) toast(news);
}

function undo() {
  if (game.move("undo") || game.isFinished || !game.replica.hasEarlier) return;
  toast(gettext("Earlier moves are kept on the server. Try again once it has answered."));
}

const actions = {
  undo,
  redo: () => game.move("redo"),
  erase: () => writing.erase(),
  notes: () => toggle("notes"),
  check: () => ask("check"),
  hint: () => panel.advanceHint() || ask("hint", { near: board.cursor ?? "" }),
  dismiss: () => game.isFinished || panel.rest(isFull() ? "full" : "idle"),
  fill: () => announced("fill", gettext("Noted every number that could fit, but for any that you removed.")),
  tidy: () => announced("tidy", gettext("Removed the notes that a number on the board rules out.")),
  checkpoint: () => announced("checkpoint", gettext("Checkpoint set. Come back to it from More.")),
  return: () => announced("return", gettext("Back at your checkpoint.")),
  rewind({ dataset }) {
    announced("rewind", gettext("Rewound to before the first mistake. Undo takes that back."), { marks: JSON.parse(dataset.marks) });
  },
  clear: () => announced("clear", gettext("Cleared. Undo brings it all back.")),
  several() {
    toggle("several");
    if (!isOn("several")) board.select(board.selected.slice(-1), { focus: false });
  },
  apply({ dataset }) {
    const [at, number] = [Number(dataset.at), Number(dataset.value)];
    board.select([at]);
    if (dataset.notes) {
      announced("mend-notes", gettext("Changed your notes. The next hint goes on from there."), { marks: JSON.parse(dataset.notes) });
      actions.dismiss();
    } else if (number) writing.enter(at, number);
    else game.move("erase", { squares: [at] });
    if (isFull()) ask("check");
  },
};

const KEYS = {
  n: () => {
    toggle("notes");
    toast(isOn("notes") ? gettext("Notes on") : gettext("Notes off"));
  },
  c: actions.check,
  h: actions.hint,
  Delete: actions.erase,
  Backspace: actions.erase,
  Escape: () => (panel.isResting ? board.select(board.selected.slice(-1)) : actions.dismiss()),
  "?": () => document.getElementById("keys").showModal(),
  "+": () => viewport.zoom("in"),
  "=": () => viewport.zoom("in"),
  "-": () => viewport.zoom("out"),
};

/** False if the key is not ours. */
function press(event) {
  const digit = digitOf(event);
  const shortcut = KEYS[letterOf(event) || event.key];
  if (historyKey(event)) actions[historyKey(event)]();
  else if (digit) writing.type(digit.digit, digit.shifted || isOn("notes"));
  else if (event.ctrlKey || event.metaKey || event.altKey) return false;
  else if (shortcut) shortcut();
  else return !event.target.matches(".words") && board.moveCursor(event.key, { extend: event.shiftKey });
  return true;
}

document.addEventListener("keydown", (event) => {
  if (!isTyping(event) && !document.querySelector("dialog[open]") && press(event)) event.preventDefault();
});

page.addEventListener("click", ({ target, detail: taps }) => {
  const pressed = target.closest("button");
  // The first tap of two may have put this button under the finger.
  if (taps > 1 && panel.element.contains(pressed)) return;
  const { number, ask: endpoint, stage, near = "" } = pressed?.dataset ?? {};
  if (number) writing.write(Number(number), isOn("notes"));
  else if (endpoint) ask(endpoint, { stage, near });
  else actions[pressed?.dataset.do]?.(pressed);
});

// The focus stays on the board while the pad is used.
page.querySelector(".controls").addEventListener("mousedown", (event) => event.preventDefault());

for (const box of settings) {
  box.checked = storage.load(`setting:${box.name}`, box.defaultChecked);
  box.addEventListener("change", () => {
    storage.save(`setting:${box.name}`, box.checked);
    markConflicts(board, settings.conflicts.checked);
    showTime();
  });
}

board.element.querySelector("[role=grid]").ariaMultiSelectable = "true";
board.followFocus();
actions.dismiss();
game.start();
setInterval(showTime, 250);
