// Forms that leave the page or download a file: a sign that the press was heard, and one request for two taps.
// Should two arrive even so, the server knows them for one by the form's token. See game/presses.py.

import { cookie, csrfToken, randomName } from "./requests.js";
import { ignoreSecondTap } from "./taps.js";

// By then the request may have been stopped or lost, and pressing again is the way to retry.
const RETRY_AFTER_MS = 10_000;
const LOOK_MS = 200;

const pressed = new Map();

function renew(form) {
  const { button, watch } = pressed.get(form) ?? {};
  button?.removeAttribute("aria-busy");
  clearInterval(watch);
  pressed.delete(form);
  form.elements.press.value = randomName();
}

/** They were about an earlier press. */
function clearErrors(form) {
  for (const error of form.querySelectorAll(".invalid-feedback")) error.remove();
  for (const field of form.querySelectorAll(".is-invalid, [aria-invalid]")) {
    field.classList.remove("is-invalid");
    field.removeAttribute("aria-invalid");
  }
}

function onSubmit(event) {
  const form = event.target;
  // A page from the cache may be older than the cookie.
  if (form.elements.csrfmiddlewaretoken && csrfToken()) form.elements.csrfmiddlewaretoken.value = csrfToken();
  const token = form.elements.press?.value;
  if (!token || event.defaultPrevented) return;
  const last = pressed.get(form);
  if (last && event.timeStamp - last.time < RETRY_AFTER_MS) return event.preventDefault();
  ignoreSecondTap();
  clearInterval(last?.watch);
  event.submitter?.setAttribute("aria-busy", "true");
  // A download leaves the page as it is. It tells us that it has come by a cookie.
  const watch = setInterval(() => {
    if (cookie("ripple_downloaded") !== token) return;
    clearErrors(form);
    form.querySelector("[data-once-downloaded]")?.removeAttribute("hidden");
    renew(form);
  }, LOOK_MS);
  pressed.set(form, { button: event.submitter, time: event.timeStamp, watch });
}

export function watchPresses() {
  document.addEventListener("submit", onSubmit);
  // Back brings the page as it was, and a press on it then is a new one.
  addEventListener("pageshow", ({ persisted }) => persisted && renewAll());
  renewAll();
}

function renewAll() {
  for (const { form } of document.querySelectorAll("input[name=press]")) renew(form);
}
