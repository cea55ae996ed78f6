// Telling a tap from a hold, and the one guard against a double tap: the second is not meant for whatever the first has
// put under the finger.

const DOUBLE_TAP_MS = 500;
const HOLD_MS = 450;
const NEAR_PX = 30;
const STILL_PX = 10;

const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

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
  const isNear = last && distance(event, last) < NEAR_PX;
  isIgnoring = isGuarding && isNear && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS;
  [last, isGuarding] = [event, false];
  swallow(event);
}

addEventListener("pointerdown", press, { capture: true });
addEventListener("click", (event) => event.isTrusted && event.detail && swallow(event), { capture: true });

/** Calls back if the press that has just begun is still there after a moment. It then counts as no click. */
export function whenHeld(pressed, onHold) {
  const over = new AbortController();
  const timer = setTimeout(() => {
    over.abort();
    isIgnoring = true;
    onHold();
  }, HOLD_MS);
  function stop() {
    clearTimeout(timer);
    over.abort();
  }
  const options = { signal: over.signal, capture: true };
  for (const type of ["pointerup", "pointercancel", "pointerdown"]) addEventListener(type, stop, options);
  addEventListener("pointermove", (event) => distance(event, pressed) > STILL_PX && stop(), options);
}
