// A board that the server drew: reading and painting its squares, and selecting among them.
// A square is known by its index in reading order, as on the server.

import { cornerOf, HOLE, makePuzzle, neighbour, ripple, roomAt, squareName, upTo } from "../core/grid.js";
import { squareLabel } from "../core/labels.js";
import { ARROWS } from "../site/keys.js";

export const numbersIn = (text) => text.match(/\d+/g)?.map(Number) ?? [];

/** "12:3 40:1" as [[12, 3], [40, 1]]. */
export const pairsIn = (text) => (text.match(/\S+/g) ?? []).map(numbersIn);

export function drawn(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export class Board {
  /** The selected squares. The last is the cursor. */
  selected = [];
  #highlighted = [];
  #puzzle = null;

  constructor(element, onSelect = () => {}) {
    this.element = element;
    this.onSelect = onSelect;
    this.readSquares();
  }

  readSquares() {
    this.squares = [...this.element.querySelectorAll(".square")];
    this.width = Number(this.element.dataset.width);
    this.height = Number(this.element.dataset.height);
    this.selected = [];
    if (this.element.id) this.squares[0].tabIndex = 0;
  }

  /** The puzzle that the server drew. The editor's board has a drawing instead. */
  get puzzle() {
    const roomOf = () => this.squares.map(({ dataset: { room } }) => (room ? Number(room) : HOLE));
    const givens = () => this.squares.map((_, at) => (this.isFree(at) ? 0 : this.number(at)));
    return (this.#puzzle ??= makePuzzle({ width: this.width, height: this.height, roomOf: roomOf(), givens: givens() }));
  }

  get numbers() {
    return this.squares.map((_, at) => this.number(at));
  }

  get cursor() {
    return this.selected.at(-1);
  }

  number = (at) => Number(this.squares[at].dataset.number);
  roomSize = (at) => Number(this.squares[at].dataset.size);
  isFree = (at) => this.squares[at].classList.contains("free");
  name = (at) => squareName(this, at);

  /** Paints a square that is not a given, as solver/board/model.py would. */
  paint(at, { number, notes, places = [] }) {
    const square = this.squares[at];
    const data = { number: String(number || ""), notes: notes.join(" "), places: places.join(" ") };
    if (Object.entries(data).every(([name, value]) => (square.dataset[name] ?? "") === value)) return;
    Object.assign(square.dataset, data);
    if (!places.length) delete square.dataset.places;
    square.replaceChildren(...(number ? [data.number] : [places.length && tabs(places), notes.length && spots(notes)].filter(Boolean)));
    if (!this.element.id) return;
    const room = roomAt(this.puzzle, at);
    square.ariaLabel = squareLabel({ square: this.name(at), room: this.name(room[0]), size: room.length, ...data }, false);
  }

  /** Shows the SVG in a template over the board, or with no template, nothing. */
  showScene(template) {
    this.showMarks(template?.content.cloneNode(true).firstElementChild.childNodes ?? []);
  }

  showMarks(marks) {
    // A class, since :has() would have every square restyled at each step.
    this.element.classList.toggle("has-scene", marks.length > 0);
    // Until the next selection, since the last one's ripple may be of another number.
    this.element.classList.toggle("hushed", marks.length > 0);
    this.element.querySelector(".scene").replaceChildren(...marks);
  }

  /** Circles just these squares in the scene, as `Scene.ripple` in solver/board/scenes.py would. */
  circle(squares) {
    const scene = this.element.querySelector(".scene");
    for (const ring of scene.querySelectorAll(".reached")) ring.remove();
    const rings = squares.map((at) => {
      const [x, y] = cornerOf(this, at);
      return drawn("circle", { class: "reached", cx: x + 50, cy: y + 50, r: 40 });
    });
    // Over the shading, and under all that must be read.
    scene.querySelector(":scope > :not(.tint)")?.before(...rings);
  }

  /** Scrolls a large board to the marks of its scene. */
  revealScene() {
    const scene = this.element.querySelector(".scene");
    if (!scene.firstChild) return;
    this.#reveal(scene);
    // If not all of it fits, what it is about must.
    const subject = [".answer", ".mistake", ".removed", ".focus", ".places"].map((kind) => scene.querySelector(kind)).find(Boolean);
    if (subject) this.#reveal(subject);
  }

  revealCursor() {
    if (this.selected.length) this.#reveal(this.squares[this.cursor]);
  }

  /** Whether the middle of a square is on the screen. */
  isInView = (at) => {
    const view = this.#view;
    const box = this.squares[at].getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    return !view || (x > view.left && x < view.right && y > view.top && y < view.bottom);
  };

  /** The part of the screen where a board that pans can be seen. Its letters and numbers stay along two edges. */
  get #view() {
    const stage = this.element.closest(".stage.pans");
    if (!stage) return null;
    const { x, y } = stage.getBoundingClientRect();
    const names = this.element.querySelector(".column-names").offsetHeight;
    return new DOMRect(x + names, y + names, stage.clientWidth - names, stage.clientHeight - names);
  }

  #reveal(part) {
    const view = this.#view;
    const box = view && part.getBoundingClientRect();
    if (!view || (box.left > view.left && box.right < view.right && box.top > view.top && box.bottom < view.bottom)) return;
    const way = [box.x + box.width / 2 - view.x - view.width / 2, box.y + box.height / 2 - view.y - view.height / 2];
    this.element.closest(".stage").scrollBy(...way);
  }

  select(squares, { focus = true } = {}) {
    this.element.classList.remove("hushed");
    for (const at of this.selected) this.squares[at].ariaSelected = "false";
    this.selected = squares;
    for (const at of squares) this.squares[at].ariaSelected = "true";
    const cursor = this.squares[this.cursor];
    if (cursor) {
      this.element.querySelector(".square[tabindex='0']").tabIndex = -1;
      cursor.tabIndex = 0;
      if (focus) cursor.focus({ preventScroll: true });
    }
    this.onSelect();
  }

  extendTo(at) {
    this.select([...this.selected.filter((other) => other !== at), at]);
  }

  /** Follows an arrow key, Home or End. With `far`, those two go to the grid's corners. False for any other key. */
  moveCursor(key, { extend = false, far = false } = {}) {
    const { cursor, width } = this;
    const rowStart = (cursor ?? 0) - ((cursor ?? 0) % width);
    const ends = far ? { Home: 0, End: this.squares.length - 1 } : { Home: rowStart, End: rowStart + width - 1 };
    const at = ARROWS[key] ? (cursor === undefined ? 0 : (neighbour(this, cursor, ARROWS[key]) ?? cursor)) : ends[key];
    if (at !== undefined) this.goTo(at, { extend });
    return at !== undefined;
  }

  goTo(at, { extend = false } = {}) {
    if (extend) this.extendTo(at);
    else this.select([at]);
    this.squares[at].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** A square that takes the focus becomes the selection. */
  followFocus() {
    this.element.addEventListener("focusin", ({ target }) => {
      const at = Number(target.dataset.at);
      if (at !== this.cursor) this.select([at]);
    });
  }

  /**
   * Gives squares a class each, in place of the last lot, and lights the place marks of each `number` and `squares` in `lit`.
   * Unless told otherwise, it is about the selection.
   */
  highlight(kinds = this.aboutTheSelection, lit = []) {
    for (const element of this.#highlighted) element.classList.remove("in-room", "reached", "equal", "lit");
    const squares = Object.entries(kinds).flatMap(([kind, some]) => some.map((at) => [this.squares[at], kind]));
    const tabsOf = ({ number, squares: some }) => some.flatMap((at) => [...this.squares[at].querySelectorAll("b")]).filter((tab) => tab.textContent === String(number));
    const all = [...squares, ...lit.flatMap(tabsOf).map((tab) => [tab, "lit"])];
    for (const [element, kind] of all) element.classList.add(kind);
    this.#highlighted = all.map(([element]) => element);
  }

  /** An empty square's room, or a number's ripple and its equals. */
  get aboutTheSelection() {
    if (this.selected.length !== 1) return {};
    const number = this.number(this.cursor);
    if (!number) return { "in-room": roomAt(this.puzzle, this.cursor) };
    const equal = [...this.squares.keys()].filter((at) => at !== this.cursor && this.number(at) === number);
    return { reached: ripple(this.puzzle, this.cursor, number), equal };
  }
}

function tabs(places) {
  const span = Object.assign(document.createElement("span"), { className: "place-marks" });
  for (const number of places) span.appendChild(document.createElement("b")).textContent = number;
  return span;
}

function spots(notes) {
  const span = Object.assign(document.createElement("span"), { className: "notes" });
  for (const number of upTo(Math.max(...notes))) {
    span.appendChild(document.createElement("i")).textContent = notes.includes(number) ? number : "";
  }
  return span;
}
