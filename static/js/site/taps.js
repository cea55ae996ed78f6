// The second tap of two is not meant for whatever the first has put under the finger.

const DOUBLE_TAP_MS = 500;
const NEAR_PX = 30;

/** Gives a function to call whenever the page has changed like that. */
export function ignoreSecondTaps() {
  let last = null;
  let hasChanged = false;
  let isIgnoring = false;

  function swallow(event) {
    if (!isIgnoring) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  }

  function press(event) {
    const isNear = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < NEAR_PX;
    isIgnoring = hasChanged && isNear && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS;
    [last, hasChanged] = [event, false];
    swallow(event);
  }

  addEventListener("pointerdown", press, { capture: true });
  addEventListener("click", (event) => event.isTrusted && event.detail && swallow(event), { capture: true });
  return () => (hasChanged = true);
}
