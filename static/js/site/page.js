// Small behaviours that any page may use.

import { today } from "../core/dates.js";
import { isOurs } from "../core/protocol.js";
import { gettext } from "../core/words.js";
import { watchPresses } from "./presses.js";
import { cookie, csrfToken, failureMessage } from "./requests.js";
import * as storage from "./storage.js";
import { toast } from "./toast.js";

const UPKEEP_AFTER_MS = 1000;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
  detail.headers["Ripple-Language"] = document.documentElement.lang;
});

// Nobody is watching a hidden tab.
document.addEventListener("htmx:beforeRequest", (event) => document.hidden && "polls" in event.target.dataset && event.preventDefault());

// A network's sign-in page also says 200.
document.addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap &&= isOurs(detail.xhr.getAllResponseHeaders())));

document.addEventListener("htmx:afterRequest", ({ detail, target }) => {
  if (detail.successful && target.matches(".languages")) import("./language.js").then(({ showAgain }) => showAgain());
});

// Back can bring a page from before the switch.
const chosenLanguage = cookie("ripple_language");
addEventListener("pageshow", ({ persisted }) => persisted && cookie("ripple_language") !== chosenLanguage && location.reload());

for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail, target }) => {
    if (!("showsOwnErrors" in target.dataset)) toast((!detail.xhr.status && target.dataset.unreachable) || failureMessage(detail.xhr));
  });
}

function setUpThemeSwitches(buttons) {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  function show() {
    for (const button of buttons) button.ariaPressed = isDark();
    document.querySelector("[name=theme-color]").content = getComputedStyle(document.body).backgroundColor;
  }
  function change() {
    // Switching to what the system has goes back to following it.
    const theme = isDark() === system.matches ? (isDark() ? "light" : "dark") : "";
    root.dataset.theme = theme;
    storage.save("theme", theme);
    show();
  }
  for (const button of buttons) button.addEventListener("click", change);
  system.addEventListener("change", show);
  show();
}

/** The styles hide the biggest rooms that the chosen size lacks. While the chosen one is gone, the nearest stands in. */
function keepToShelves(form) {
  const room = form.elements.biggest_room;
  let wished;
  function choose({ target }) {
    if (target.name !== "size" || !wished) wished = room.value;
    const offered = form.querySelector("[data-rooms]:checked")?.dataset.rooms.split(" ");
    if (!offered) return;
    const nearest = Number(wished) < Number(offered[0]) ? offered[0] : offered.at(-1);
    room.value = offered.includes(wished) ? wished : nearest;
  }
  form.addEventListener("change", choose);
  addEventListener("pageshow", choose);
}

async function copy(button) {
  const input = document.getElementById(button.dataset.copies);
  if (input.select) input.select();
  else getSelection().selectAllChildren(input);
  try {
    await navigator.clipboard.writeText(input.value ?? input.textContent);
  } catch {
    // Plain http has no clipboard object.
    if (!document.execCommand("copy")) return;
  }
  button.textContent = gettext("Copied");
  setTimeout(() => (button.textContent = gettext("Copy")), 2000);
}

/** On a first visit, or after midnight, the page was drawn for another day than the player's. */
function keepToToday(shown) {
  if (document.hidden || today() === shown || history.state?.reloadedFor === today()) return;
  history.replaceState({ reloadedFor: today() }, "");
  location.reload();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copies], [data-opens]");
  if (button?.dataset.copies) copy(button);
  if (button?.dataset.opens) document.getElementById(button.dataset.opens).showModal();
});

// A click on the backdrop lands on the dialog itself, outside its box.
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) dialog.close();
  });
}

watchPresses();
setUpThemeSwitches(document.querySelectorAll(".theme-switch"));

const shelfForm = document.querySelector("[data-rooms]")?.form;
if (shelfForm) keepToShelves(shelfForm);

const shownDay = document.querySelector("[data-today]")?.dataset.today;
if (shownDay) {
  keepToToday(shownDay);
  document.addEventListener("visibilitychange", () => keepToToday(shownDay));
  setInterval(() => keepToToday(shownDay), 1000);
}

// Nothing of this is needed to draw the page, and a visitor who has never played needs none of it.
const upkeep = () => import("../offline/upkeep.js");
const pack = storage.load("pack", null);
const game = document.getElementById("sender")?.dataset.game;
const bringsNews = game ? !pack?.games.includes(game) : document.querySelector("[data-lists-games]");
const hasMoves = storage.keysStarting("move:").length > 0;
// Noted at once, so that the next page packs if this one is left too soon.
if (pack && bringsNews) storage.save("pack", { ...pack, time: 0 });
if (cookie("ripple_forget")) upkeep().then(({ forget }) => forget(cookie("ripple_forget")));
else if (pack || bringsNews || hasMoves || storage.load("dropped", null)) {
  // A list of games is out of date until the moves that wait here have arrived.
  setTimeout(() => upkeep().then(({ keepUp }) => keepUp(), () => {}), hasMoves && !game ? 0 : UPKEEP_AFTER_MS);
}
