// The solver page: moves between the editor and the outcome, and keeps the address true to the puzzle.
// The outcome has an entry of its own in the browser's history, so Back leads to the editor.

import { pairsIn } from "../board/board.js";
import * as storage from "../site/storage.js";
import { Editor } from "../editor/editor.js";
import { Outcome } from "./outcome.js";
import { showProgressIn } from "./progress.js";

const news = document.getElementById("editor-news");
const outcomeBox = document.getElementById("outcome");
const solveButton = document.getElementById("solve");
const home = document.getElementById("editor").dataset.address;
const editor = new Editor(document.getElementById("editor"), onEdit);
let outcome = null;
let isLoading = false;
let givensToAdd = null;
let editedSince = { request: false, paste: false };

function onEdit() {
  editor.board.showScene(null);
  if (isLoading) return;
  editedSince = { request: true, paste: true };
  news.replaceChildren();
  // Otherwise a reload would open the old puzzle over the draft.
  if (location.search) history.replaceState(null, "", home);
}

/** Takes up what the server has just sent, or sent with the page. */
function receive() {
  const { drawing, link } = document.getElementById("loaded").dataset;
  if (drawing) {
    isLoading = true;
    editor.load(drawing);
    isLoading = false;
    history.replaceState(history.state, "", `${home}?p=${encodeURIComponent(link)}`);
  }
  outcome = outcomeBox.firstElementChild && new Outcome(outcomeBox.firstElementChild);
  editor.root.hidden = Boolean(outcome);
  if (outcome) {
    if (history.state?.solved) outcome.walkthrough?.go(storage.load("step", 0));
    else history.pushState({ solved: true }, "");
    storage.forget("step");
    document.getElementById("verdict").focus({ preventScroll: true });
  }
  if (drawing) scrollTo(0, 0);
  else document.querySelector("textarea.is-invalid, input.is-invalid")?.focus();
}

function backToEditor() {
  const { root, board } = outcome;
  outcome = null;
  editor.root.hidden = false;
  if (root.matches(".none, .multiple")) {
    const marks = root.querySelector(".segments template");
    if (marks) board.showScene(marks);
    editor.board.showMarks(board.element.querySelector(".scene").childNodes);
    if (root.matches(".none")) editor.chooseTool(editor.board.element.querySelector(".broken") ? "walls" : "numbers");
    const notice = Object.assign(document.createElement("p"), { className: "notice warning" });
    notice.textContent = root.querySelector("#verdict-message").textContent;
    news.replaceChildren(notice);
  }
  root.remove();
  scrollTo(0, 0);
  editor.board.revealScene();
  solveButton.focus({ preventScroll: true });
}

function followHistory() {
  if (outcome && !history.state?.solved) backToEditor();
  if (givensToAdd) editor.addGivens(givensToAdd);
  if (givensToAdd || history.state?.solved) solveButton.click();
  givensToAdd = null;
}

outcomeBox.addEventListener("click", (event) => {
  const button = event.target.closest("#edit, [data-adds]");
  if (!button) return;
  event.preventDefault();
  givensToAdd = button.dataset.adds && pairsIn(button.dataset.adds);
  history.back();
});

document.addEventListener("keydown", (event) => outcome?.walkthrough?.stepByKey(event));

document.getElementById("puzzle-form").addEventListener("input", () => (editedSince.paste = false));

document.addEventListener("htmx:configRequest", ({ detail, target }) => {
  editedSince.request = false;
  if (target.id === "sample") detail.parameters.last = document.getElementById("loaded").dataset.link;
  // Solve takes the paste or the drawing, whichever was touched last.
  if (target.id === "puzzle-form" && editedSince.paste) for (const name of ["text", "file"]) detail.formData.delete(name);
});

// A reply is out of date if the drawing has changed while it was on its way.
document.addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap &&= !editedSince.request));
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && !editedSince.request && receive());

addEventListener("popstate", followHistory);
addEventListener("pagehide", () => storage.save("step", outcome?.walkthrough?.index ?? 0));

showProgressIn(document.getElementById("slow-work"));
receive();
// Not before htmx has taken over the form.
if (!outcome) addEventListener("load", followHistory);
