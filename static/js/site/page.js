// Small behaviours that any page may use.

import { gettext } from "../core/words.js";
import { watchPresses } from "./presses.js";
import { csrfToken, failureMessage } from "./requests.js";
import * as storage from "./storage.js";
import { toast } from "./toast.js";

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
});

for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail, target }) => {
    if (!("showsOwnErrors" in target.dataset)) toast(failureMessage(detail.xhr));
  });
}

function setUpThemeSwitch(button) {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", isDark());
  button.addEventListener("click", () => {
    // Switching to what the system has goes back to following it.
    const theme = isDark() === system.matches ? (isDark() ? "light" : "dark") : "";
    root.dataset.theme = theme;
    storage.save("theme", theme);
    show();
  });
  system.addEventListener("change", show);
  show();
}

/** The styles hide the biggest rooms that the chosen size lacks. If the chosen one goes, choose the nearest. */
function keepToShelves(form) {
  const offered = form.querySelector("[data-rooms]:checked")?.dataset.rooms.split(" ");
  const room = form.elements.biggest_room;
  if (!offered || offered.includes(room.value)) return;
  room.value = Number(room.value) < Number(offered[0]) ? offered[0] : offered.at(-1);
}

async function copy(button) {
  const input = document.getElementById(button.dataset.copies);
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain http has no clipboard object.
    if (!document.execCommand("copy")) return;
  }
  button.textContent = gettext("Copied");
  setTimeout(() => (button.textContent = gettext("Copy")), 2000);
}

/** On a first visit, or after midnight, the page was drawn for another day than the player's. */
function keepToToday(shown) {
  const now = new Date();
  const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  if (document.hidden || today === shown || history.state?.reloadedFor === today) return;
  history.replaceState({ reloadedFor: today }, "");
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
setUpThemeSwitch(document.getElementById("theme"));

const shelfForm = document.querySelector("[data-rooms]")?.form;
if (shelfForm) {
  shelfForm.addEventListener("change", () => keepToShelves(shelfForm));
  addEventListener("pageshow", () => keepToShelves(shelfForm));
}

const shownDay = document.querySelector("[data-today]")?.dataset.today;
if (shownDay) {
  keepToToday(shownDay);
  document.addEventListener("visibilitychange", () => keepToToday(shownDay));
}
