// A board that the server drew: reading and painting its squares, and selecting among them.
// A square is known by its index in reading order, as on the server.

import { HOLE, makePuzzle, neighbour, ripple, roomAt, squareName, upTo } from "../core/grid.js";
import { squareLabel } from "../core/labels.js";
import { ARROWS } from "../site/keys.js";

export const numbersIn = (text) => text.match(/\d+/g)?.map(Number) ?? [];

/** "12:3 40:1" as [[12, 3], [40, 1]]. */
export const pairsIn = (text) => (text.match(/\S+/g) ?? []).map(numbersIn);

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
  paint(at, { number, notes, struck = [] }) {
    const square = this.squares[at];
    if (struck.length) square.dataset.struck = struck.join(" ");
    else delete square.dataset.struck;
    const data = { number: String(number || ""), notes: notes.join(" ") };
    if (square.dataset.number === data.number && square.dataset.notes === data.notes) return;
    Object.assign(square.dataset, data);
    square.replaceChildren(number || !notes.length ? data.number : spots(notes));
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
    this.element.querySelector(".scene").replaceChildren(...marks);
  }

  /** Circles just these squares in the scene, as `Scene.ripple` in solver/board/scenes.py would. */
  circle(squares) {
    const scene = this.element.querySelector(".scene");
    for (const ring of scene.querySelectorAll(".reached")) ring.remove();
    const rings = squares.map((at) => {
      const ring = document.createElementNS(scene.namespaceURI, "circle");
      const [cx, cy] = [at % this.width, Math.floor(at / this.width)].map((index) => index * 100 + 50);
      for (const [name, value] of Object.entries({ class: "reached", cx, cy, r: 40 })) ring.setAttribute(name, value);
      return ring;
    });
    // Over the shading, and under all that must be read.
    scene.querySelector(":scope > :not(.tint)")?.before(...rings);
  }

  /** Scrolls a large board to the marks of its scene. */
  revealScene() {
    const scene = this.element.querySelector(".scene");
    if (scene.firstChild) this.#reveal(scene.querySelector(".focus, .places, .mistake") ?? scene);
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

  /** Follows an arrow key. False if the key is not one. */
  moveCursor(key, { extend = false } = {}) {
    if (!ARROWS[key]) return false;
    const at = this.cursor === undefined ? 0 : (neighbour(this, this.cursor, ARROWS[key]) ?? this.cursor);
    if (extend) this.extendTo(at);
    else this.select([at]);
    this.squares[at].scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  /** A square that takes the focus becomes the selection. */
  followFocus() {
    this.element.addEventListener("focusin", ({ target }) => {
      const at = Number(target.dataset.at);
      if (at !== this.cursor) this.select([at]);
    });
  }

  /** Gives squares a class each, in place of the last lot. Unless told otherwise, it is about the selection. */
  highlight(kinds = this.#aboutTheSelection()) {
    for (const square of this.#highlighted) square.classList.remove("in-room", "reached", "equal", "open");
    this.#highlighted = [];
    for (const [kind, squares] of Object.entries(kinds)) {
      for (const at of squares) {
        this.squares[at].classList.add(kind);
        this.#highlighted.push(this.squares[at]);
      }
    }
  }

  /** An empty square's room, or a number's ripple and its equals. */
  #aboutTheSelection() {
    if (this.selected.length !== 1) return {};
    const number = this.number(this.cursor);
    if (!number) return { "in-room": roomAt(this.puzzle, this.cursor) };
    const equal = [...this.squares.keys()].filter((at) => at !== this.cursor && this.number(at) === number);
    return { reached: ripple(this.puzzle, this.cursor, number), equal };
  }
}

function spots(notes) {
  const span = Object.assign(document.createElement("span"), { className: "notes" });
  for (const number of upTo(Math.max(...notes))) {
    span.appendChild(document.createElement("i")).textContent = notes.includes(number) ? number : "";
  }
  return span;
}
