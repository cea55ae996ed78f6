// A board in its stage: zooming, panning, and strokes across its squares. Zooming never edits.

const ZOOM_STEP = 1.3;
const LARGEST_SQUARE = 110;
const LARGEST_FITTED_SQUARE = 84; // As in board.css.
const AROUND_A_SCENE = 30;
// A stroke must get this far into a square, so that clipping a corner doesn't count.
const MARGIN = 0.14;

export class Viewport {
  #stroke = null;
  #pinch = null;

  /**
   * `listener` may have: start(point, event), enter(at), drag(point), end(), cancel(), and zoomed(side).
   * A point has the square `at`, and `x` and `y` counted in squares from the top left corner.
   */
  constructor(board, buttons, listener = {}) {
    this.board = board;
    this.listener = listener;
    this.stage = board.element.closest(".stage");
    this.stage.addEventListener("pointerdown", (event) => this.#press(event));
    this.stage.addEventListener("pointermove", (event) => this.#drag(event));
    this.stage.addEventListener("pointerup", (event) => this.#release(event));
    this.stage.addEventListener("pointercancel", () => this.#cancel());
    // Selection follows the stroke, so the browser is kept from moving the focus as well.
    board.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.stage.addEventListener("touchmove", (event) => this.#touchMove(event), { passive: false });
    this.stage.addEventListener("touchend", () => (this.#pinch = null));
    this.stage.addEventListener("touchcancel", () => (this.#pinch = null));
    this.stage.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    buttons.addEventListener("click", ({ target }) => this.zoom(target.closest("[data-zoom]")?.dataset.zoom));
    this.stage.addEventListener("scroll", () => this.#showOverflow());
    const observer = new ResizeObserver(() => this.#showOverflow());
    observer.observe(this.stage);
    observer.observe(board.element);
  }

  zoom(way) {
    if (way) this.zoomBy(way === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
  }

  /** Keeps a scene in view, or else the selected square. */
  zoomBy(factor) {
    const { x, y, width, height } = this.stage.getBoundingClientRect();
    const middle = { clientX: x + width / 2, clientY: y + height / 2 };
    this.#zoomTo(this.#side * factor, this.#pointAt(middle), middle);
    this.board.revealCursor();
    this.board.revealScene();
  }

  /** Zooms out, if that is what it takes to see the whole of a scene. */
  fitScene() {
    const { width, height } = this.board.element.querySelector(".scene").getBoundingClientRect();
    const factor = Math.min((this.stage.clientWidth - AROUND_A_SCENE) / width, (this.stage.clientHeight - AROUND_A_SCENE) / height);
    if (factor < 1 && this.stage.classList.contains("pans")) this.zoomBy(factor);
  }

  /** In pixels, and never less than fits. 0 leaves the board as it opens. */
  setSide(side) {
    if (side > 0) this.board.element.style.setProperty("--zoomed", `max(${Math.min(side, LARGEST_SQUARE)}px, min(var(--fit), ${LARGEST_FITTED_SQUARE}px))`);
  }

  #showOverflow() {
    const { classList, scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = this.stage;
    const [across, down] = [scrollWidth - clientWidth, scrollHeight - clientHeight];
    classList.toggle("pans", across > 1 || down > 1);
    classList.toggle("more-right", across - scrollLeft > 4);
    classList.toggle("more-below", down - scrollTop > 4);
  }

  get #box() {
    return this.board.element.querySelector(".squares").getBoundingClientRect();
  }

  get #side() {
    return this.#box.width / this.board.width;
  }

  #pointAt({ clientX, clientY }) {
    return this.#point((clientX - this.#box.x) / this.#side, (clientY - this.#box.y) / this.#side);
  }

  #point(x, y) {
    const isOn = x >= 0 && y >= 0 && x < this.board.width && y < this.board.height;
    return { x, y, at: isOn ? Math.floor(y) * this.board.width + Math.floor(x) : null };
  }

  /** Sets the side of a square, and scrolls until `point` is at `place` on the screen. */
  #zoomTo(side, point, place) {
    const { element, width, height } = this.board;
    const border = element.offsetWidth - this.#box.width;
    const fit = Math.min((this.stage.offsetWidth - border) / width, (this.stage.offsetHeight - border) / height);
    const isFitted = side <= Math.min(fit, LARGEST_FITTED_SQUARE);
    this.setSide(isFitted ? 1 : side);
    this.#showOverflow();
    this.listener.zoomed?.(isFitted ? 0 : side);
    const box = this.#box;
    this.stage.scrollBy(box.x + point.x * this.#side - place.clientX, box.y + point.y * this.#side - place.clientY);
  }

  #wheel(event) {
    if (!event.ctrlKey) return; // A trackpad's pinch arrives as Ctrl+wheel.
    event.preventDefault();
    const change = Math.max(1, Math.min(Math.abs(event.deltaY), 20) * this.#side * 0.01);
    this.#zoomTo(this.#side - Math.sign(event.deltaY) * change, this.#pointAt(event), event);
  }

  #touchMove(event) {
    const isPinch = event.touches.length === 2;
    // Left alone, a quick stroke counts as a fling, and the browser swallows the next tap to stop it.
    if (event.cancelable && (isPinch || getComputedStyle(this.stage).touchAction === "none")) event.preventDefault();
    if (!isPinch) return;
    const [a, b] = event.touches;
    const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    const gap = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    this.#pinch ??= { scale: this.#side / gap, point: this.#pointAt(middle) };
    this.#zoomTo(this.#pinch.scale * gap, this.#pinch.point, middle);
  }

  #press(event) {
    if (!event.isPrimary) return this.#cancel();
    const point = this.#pointAt(event);
    if (event.button !== 0 || point.at === null || !event.target.closest(".square")) return;
    this.stage.setPointerCapture(event.pointerId);
    this.#stroke = { point, at: point.at };
    this.listener.start?.(point, event);
  }

  /** A quick stroke jumps several squares between events, so the line between them is walked. */
  #drag(event) {
    if (!this.#stroke || !event.isPrimary) return;
    const from = this.#stroke.point;
    const to = this.#pointAt(event);
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * 10);
    for (let step = 1; step <= steps; step++) {
      const point = this.#point(from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps);
      if (point.at === null) continue;
      this.listener.drag?.(point);
      const isWellIn = [point.x % 1, point.y % 1].every((part) => part > MARGIN && part < 1 - MARGIN);
      if (isWellIn && point.at !== this.#stroke.at) this.listener.enter?.((this.#stroke.at = point.at));
    }
    this.#stroke.point = to;
  }

  #release(event) {
    if (!this.#stroke || !event.isPrimary) return;
    this.#stroke = null;
    this.listener.end?.();
  }

  #cancel() {
    if (this.#stroke) this.listener.cancel?.();
    this.#stroke = null;
  }
}
