// The solver page: moves between the editor and the outcome, and keeps the address true to the puzzle.

import { pairsIn } from "../board.js";
import { Editor } from "./editor.js";
import { Outcome } from "./outcome.js";

const news = document.getElementById("editor-news");
const outcomeBox = document.getElementById("outcome");
const home = document.querySelector("nav [aria-current]").href;
const editor = new Editor(document.getElementById("editor"), onEdit);
let outcome = null;
let isLoading = false;

function onEdit() {
  editor.board.showScene(null);
  if (isLoading) return;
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
    history.replaceState(null, "", `${home}?p=${encodeURIComponent(link)}`);
  }
  outcome = outcomeBox.firstElementChild && new Outcome(outcomeBox.firstElementChild);
  editor.root.hidden = Boolean(outcome);
  if (outcome) document.getElementById("verdict").focus({ preventScroll: true });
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
    editor.board.element.querySelector(".scene").replaceChildren(...board.element.querySelector(".scene").childNodes);
    editor.chooseTool(editor.board.element.querySelector(".scene .broken") ? "rooms" : "numbers");
    const notice = Object.assign(document.createElement("p"), { className: "notice warning" });
    notice.textContent = root.querySelector("#verdict-message").textContent;
    news.replaceChildren(notice);
  }
  root.remove();
  scrollTo(0, 0);
  editor.board.revealScene();
  document.getElementById("solve").focus({ preventScroll: true });
}

outcomeBox.addEventListener("click", (event) => {
  const button = event.target.closest("#edit, [data-adds]");
  if (!button) return;
  event.preventDefault();
  backToEditor();
  if (!button.dataset.adds) return;
  editor.addGivens(pairsIn(button.dataset.adds));
  document.getElementById("solve").click();
});

document.addEventListener("keydown", (event) => outcome?.walkthrough?.stepByKey(event));

document.getElementById("sample").addEventListener("htmx:configRequest", ({ detail }) => {
  detail.parameters.last = document.getElementById("loaded").dataset.link;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && receive());

receive();
