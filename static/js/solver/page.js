// The solver page: moves between the editor and the outcome, and keeps the address true to the puzzle.
// The outcome has an entry of its own in the browser's history, so Back leads to the editor.
// Each entry names its drawing, so Back from another puzzle returns to this one as it was left.

import { pairsIn } from "../board/board.js";
import { gettext, ngettext } from "../core/words.js";
import { MAX_ROOM } from "../editor/drawing.js";
import { isPicture } from "../picture/files.js";
import { watchForFiles } from "../picture/intake.js";
import { Pictures } from "../picture/pictures.js";
import * as storage from "../site/storage.js";
import { ignoreSecondTap } from "../site/taps.js";
import { CopyEditor } from "./copy-editor.js";
import { Outcome } from "./outcome.js";
import { Pasting } from "./pasting.js";
import { showProgressIn } from "./progress.js";

const news = document.getElementById("editor-news");
const outcomeBox = document.getElementById("outcome");
const form = document.getElementById("puzzle-form");
const home = document.getElementById("editor").dataset.address;
const editor = new CopyEditor(document.getElementById("editor"), onEdit);
const pictures = new Pictures(editor, (picture) => inTheEditor(() => openPicture(picture)));
const pasting = new Pasting(form, showProblem, (file) => pictures.reader.read(file));
let outcome = null;
let isLoading = false;
let isEditedSinceRequest = false;
let mend = null;
let onceInTheEditor = null;
/** Solve or Next step, whichever was pressed last. */
let asker = document.getElementById("solve");

const notice = (textContent, kind) => Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent });

const putAside = () => notice(gettext("What was in the editor is kept below, under Recent drawings."), "");

function showProblem(problem) {
  news.replaceChildren(notice(problem, "error"));
  news.scrollIntoView({ block: "nearest" });
}

function onEdit() {
  editor.board.showScene(null);
  pictures.show();
  if (isLoading) return;
  isEditedSinceRequest = true;
  pasting.isFresh = false;
  pasting.clearErrors();
  news.replaceChildren();
  // Otherwise a reload would open the old puzzle over the draft.
  if (location.search) history.replaceState(null, "", home);
  nameDrawingInHistory();
}

function nameDrawingInHistory() {
  const { id } = editor.draft.drawing;
  if (history.state?.drawing !== id) history.replaceState({ ...history.state, drawing: id }, "");
}

/** `load` puts a drawing in the editor, which is no edit, and says whether it put some work aside. */
function loading(load) {
  isLoading = true;
  if (load()) news.append(putAside());
  isLoading = false;
}

/** Takes up what the server has just sent, or sent with the page. */
function receive() {
  const { drawing, link, source } = document.getElementById("loaded").dataset;
  if (drawing) {
    if (source !== "editor") loading(() => editor.load(drawing, { isPasted: source === "paste" }));
    history.replaceState(history.state, "", `${home}?p=${encodeURIComponent(link)}`);
  }
  nameDrawingInHistory();
  outcome = outcomeBox.firstElementChild && new Outcome(outcomeBox.firstElementChild);
  editor.root.hidden = Boolean(outcome);
  if (outcome) {
    ignoreSecondTap();
    if (history.state?.solved) outcome.walkthrough?.go(storage.load("step", 0));
    else history.pushState({ ...history.state, solved: true, by: asker.id }, "");
    storage.forget("step");
    const reminder = pictures.reminder();
    if (reminder) outcome.root.querySelector(".verdict").append(Object.assign(notice(reminder, "warning"), { id: "unchecked" }));
    document.getElementById("verdict").focus({ preventScroll: true });
  }
  if (drawing) scrollTo(0, 0);
  else document.querySelector("textarea.is-invalid, input.is-invalid")?.focus();
}

function openPicture(picture) {
  const { text, isTraced, isPutAside } = pictures.open(picture);
  news.replaceChildren(notice(text, ""), ...(picture.warning ? [notice(picture.warning, "warning")] : []), ...(isPutAside ? [putAside()] : []));
  ignoreSecondTap();
  // On a phone, the board and Next step fit on the screen only without the tools above them.
  const nextStep = document.getElementById("next-step");
  const below = form.querySelector(".edit-row").getBoundingClientRect().bottom + nextStep.offsetHeight + 16 - innerHeight;
  const top = editor.root.querySelector(isTraced ? ".size" : ".canvas").getBoundingClientRect().top - 4;
  scrollBy(0, Math.min(below, top));
  if (!isTraced) (document.querySelector("#doubt:not([hidden]) .primary") ?? nextStep).focus({ preventScroll: true });
}

/** Leaves the outcome first, if it is showing. */
function inTheEditor(action) {
  if (!outcome) return action();
  onceInTheEditor = action;
  if (!outcome.isLeaving) history.back();
  outcome.isLeaving = true;
}

async function takeFile(file) {
  if (await isPicture(file)) return pictures.reader.read(file);
  document.getElementById("picture").close();
  inTheEditor(() => pasting.take(file));
}

function backToEditor() {
  const { root, doubt } = outcome;
  outcome = null;
  editor.root.hidden = false;
  ignoreSecondTap();
  news.replaceChildren(...root.querySelectorAll(".verdict .notice:not(#unchecked)"));
  if (doubt && !mend) {
    editor.board.showMarks(doubt.marks);
    news.prepend(notice(doubt.text, "warning"));
  }
  root.remove();
  scrollTo(0, 0);
  editor.board.revealScene();
  asker.focus({ preventScroll: true });
}

function followHistory() {
  nameDrawingInHistory();
  if (outcome && !history.state?.solved) backToEditor();
  if (history.state?.solved) asker = document.getElementById(history.state.by ?? "solve");
  if (mend?.isSwap) editor.swapNumbers();
  else if (mend) editor.mend(mend);
  // One hint is all that was asked for.
  if ((mend && !mend.entries.length) || history.state?.solved) asker.click();
  onceInTheEditor?.();
  mend = onceInTheEditor = null;
}

/** False, and says so, if the drawing is not yet a whole puzzle. */
function isAllDrawn() {
  const { drawing } = editor.draft;
  const patches = drawing.toText() ? drawing.undrawn() : [];
  if (!patches.length) return true;
  const problem = notice(gettext("The shaded squares have no room yet. Draw their rooms first."), "error");
  news.replaceChildren(problem);
  if (patches.every((patch) => patch.length <= MAX_ROOM)) {
    const textContent = ngettext("They are one room", "They are {count} rooms, as they stand", patches.length, { count: patches.length });
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent });
    button.addEventListener("click", () => {
      editor.settle();
      asker.click();
    });
    problem.append(document.createElement("br"), button);
  }
  return false;
}

outcomeBox.addEventListener("click", (event) => {
  const button = event.target.closest("#edit, [data-givens], [data-entries], [data-swap]");
  if (!button) return;
  event.preventDefault();
  // The second tap of two would go back past the editor.
  if (outcome.isLeaving) return;
  outcome.isLeaving = true;
  const [walls, givens, entries] = ["walls", "givens", "entries"].map((kind) => pairsIn(button.dataset[kind] ?? ""));
  mend = button.id === "edit" ? null : { walls, givens, entries, areOurs: "ours" in button.dataset, isSwap: "swap" in button.dataset };
  history.back();
});

document.addEventListener("keydown", (event) => outcome?.walkthrough?.stepByKey(event));
form.addEventListener("submit", ({ submitter }) => (asker = submitter ?? asker), { capture: true });

editor.root.addEventListener("htmx:configRequest", (event) => {
  const { detail, target } = event;
  const usesDrawing = target === form && !pasting.isFresh && form.elements.drawing.value;
  isEditedSinceRequest = false;
  pasting.clearErrors();
  news.replaceChildren();
  if (target.id === "sample") detail.parameters.last = document.getElementById("loaded").dataset.link;
  if (usesDrawing) for (const name of ["text", "file"]) detail.formData.delete(name);
  if (usesDrawing && !isAllDrawn()) event.preventDefault();
});

// A reply is out of date if the drawing has changed while it was on its way.
editor.root.addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap &&= !isEditedSinceRequest));
editor.root.addEventListener("htmx:afterRequest", ({ detail }) => {
  // A paste that never reached the server has not been tried.
  if (detail.successful || detail.xhr.status === 413) pasting.isFresh = false;
  if (detail.successful && !isEditedSinceRequest) receive();
});

addEventListener("popstate", followHistory);
// Back can bring the page as it was, though a later one has gone on with the drawing.
addEventListener("pageshow", ({ persisted }) => persisted && (editor.draft.isOutdated ? location.reload() : editor.draft.keep()));
addEventListener("pagehide", () => storage.save("step", outcome?.walkthrough?.index ?? 0));

watchForFiles(takeFile);
showProgressIn(document.getElementById("slow-work"), editor.root);
if (history.state?.drawing) loading(() => editor.returnTo(history.state.drawing));
receive();
// Not before htmx has taken over the form.
if (!outcome) addEventListener("load", followHistory);
