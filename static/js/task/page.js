// A task of templates/task.html. The server judges every answer, and its reply replaces the whole task.

import { Board } from "../board/board.js";
import { Viewport } from "../board/viewport.js";
import { Walkthrough } from "../board/walkthrough.js";
import { digitOf } from "../site/keys.js";
import { ignoreSecondTap } from "../site/taps.js";

let task, board, walkthrough;
/** Answers given while another is on its way. */
let waiting = [];
let sent = null;

const form = () => task.querySelector(":scope > form");
const key = (number) => task.querySelector(`.pad [value="${number}"]`);
const problemOf = (element) => element.dataset.address.split("&")[0];

function setUp() {
  const cursor = task && board.cursor;
  const before = task;
  const zoomed = board?.element.style.getPropertyValue("--zoomed");
  task = document.getElementById("task");
  const isSame = before && problemOf(before) === problemOf(task);
  htmx.process(task); // It would only after a pause, in which a press would leave the page.
  board = new Board(task.querySelector(".board"));
  if (task.querySelector(".zoom")) letPan(zoomed);
  walkthrough = task.querySelector(".frames") && new Walkthrough(task, board);
  // So that a reload keeps the place.
  history.replaceState(null, "", task.dataset.address);
  if (!isSame || !form()) waiting = [];
  if (form()) listen(isSame ? cursor : undefined);
  if (!before) return;
  if (!isSame || !form() || task.matches(".helped")) ignoreSecondTap();
  if (!form()) task.querySelector(".actions .primary").focus();
  else if (!isSame) task.querySelector(".task-words").focus();
  const words = task.querySelector(".verdict") ?? task.querySelector(".asked");
  document.getElementById("told").textContent = words.innerText;
}

function letPan(zoomed) {
  if (zoomed) board.element.style.setProperty("--zoomed", zoomed);
  const { stage } = new Viewport(board, task.querySelector(".zoom"), { start: ({ at }) => board.select([at]) });
  // Only once the stage knows that it pans can it be scrolled to what matters.
  new ResizeObserver(() => {
    board.revealCursor();
    board.revealScene();
  }).observe(stage);
}

function listen(cursor) {
  board.followFocus();
  if (cursor !== undefined) board.select([cursor]);
  board.highlight();
  board.onSelect = () => {
    board.highlight();
    // The reason for a wrong answer may cover what the next one needs. A nudge stays.
    if (!task.querySelector(".verdict") || task.matches(".helped")) return;
    task.classList.add("moved-on");
    board.showScene(task.querySelector("#marks"));
  };
}

/** Lets an answer go, or keeps it for later. The second tap of two is dropped. */
function onAnswer(event) {
  const number = event.target.closest(".pad button")?.value;
  if (!number) return;
  const chosen = board.cursor === undefined ? "" : board.name(board.cursor);
  if (sent) {
    event.preventDefault();
    const last = waiting.at(-1) ?? sent;
    if (last.number !== number || last.square !== chosen) waiting.push({ number, square: chosen });
  } else {
    sent = waiting.shift() ?? { number, square: chosen };
    form().elements.square.value = sent.square;
    key(number).classList.add("sent");
  }
}

function afterRequest() {
  sent = null;
  task.querySelector(".sent")?.classList.remove("sent");
  // If it failed, those behind it would be out of order.
  if (task.isConnected) waiting = [];
  else setUp();
  if (waiting.length) key(waiting[0].number).click();
}

document.addEventListener("click", onAnswer, { capture: true });

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  sent ??= {};
  detail.xhr.addEventListener("loadend", afterRequest);
});

document.addEventListener("keydown", (event) => {
  const digit = digitOf(event)?.digit;
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  if (digit) key(digit)?.click();
  else if (!form()) walkthrough?.stepByKey(event);
  else if (board.moveCursor(event.key)) event.preventDefault();
});

setUp();
