// The one guard against a double tap: the second is not meant for whatever the first has put under the finger.

const DOUBLE_TAP_MS = 500;
const NEAR_PX = 30;

let last = null;
let isGuarding = false;
let isIgnoring = false;

/** Call it when a tap has done its work, or the page has changed under it. */
export function ignoreSecondTap() {
  isGuarding = true;
}

function swallow(event) {
  if (!isIgnoring) return;
  event.stopImmediatePropagation();
  event.preventDefault();
}

function press(event) {
  const isNear = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < NEAR_PX;
  isIgnoring = isGuarding && isNear && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS;
  [last, isGuarding] = [event, false];
  swallow(event);
}

addEventListener("pointerdown", press, { capture: true });
addEventListener("click", (event) => event.isTrusted && event.detail && swallow(event), { capture: true });
