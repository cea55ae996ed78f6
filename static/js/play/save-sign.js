// The quiet sign that moves are not yet saved. A quick save shows nothing.

const PATIENCE_MS = 500;

export function showSaveSign(element, queue) {
  const { unsaved, failures } = queue;
  const isLate = unsaved.length > 0 && Date.now() - unsaved[0].made > PATIENCE_MS;
  const isFailing = unsaved.length > 0 && failures > 0;
  const text = isFailing ? "Not saved yet" : isLate ? "Saving…" : "";
  element.classList.toggle("failing", isFailing);
  element.dataset.unsaved = unsaved.length;
  if (element.textContent !== text) element.textContent = text;
}
