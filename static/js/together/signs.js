// Other people on the board: their shapes by what they wrote, their selections, and where they point.

import { drawn } from "../board/board.js";
import { cornerOf, numbersOf } from "../core/grid.js";
import { markAt } from "../core/rules.js";
import { gettext, listed, sentences } from "../core/words.js";

const MOST_SHAPES = 3;
const { shapes } = document.getElementById("company").dataset;

const shapeAt = (shape, x, y, size) => drawn("use", { href: `${shapes}#shape-${shape}`, x, y, width: size, height: size });
export const shapeIcon = (shape) => drawn("svg", { class: "shape", "data-shape": shape, "aria-hidden": true }, drawn("use", { href: `${shapes}#shape-${shape}` }));

function tint(element, shape) {
  if (shape === undefined) delete element.dataset.shape;
  else element.dataset.shape = shape;
}

export class Signs {
  #layers = [0, 1, 2].map(() => drawn("g", { class: "others" }));
  #signed = new Map();

  constructor(board) {
    this.board = board;
    board.element.querySelector(".lines").append(...this.#layers);
  }

  /** `writerOf(at, mark)` gives the person, if it was somebody else. Marks are named as in game/saving/writers.py. */
  showWriters(marks, writerOf) {
    for (const at of new Set([...this.#signed.keys(), ...Object.keys(marks).map(Number)])) {
      const [number, notes, , places] = markAt(marks, at);
      const all = number ? [String(number)] : [...numbersOf(notes).map((note) => `n${note}`), ...numbersOf(places).map((place) => `p${place}`)];
      const theirs = all.map((mark) => [mark, writerOf(at, mark)]).filter(([, person]) => person);
      if (theirs.length || this.#signed.has(at)) this.#sign(at, number, new Map(theirs), JSON.stringify([all, theirs.map(([mark, { shape, name }]) => [mark, shape, name])]));
    }
  }

  showSelections(people) {
    const outline = ({ shape }, at, index) => this.#inSquare(at, shape, drawn("rect", { x: 7, y: 7, width: 86, height: 86, rx: 16 }), index ? "" : shapeAt(shape, 81, -7, 26));
    this.#layers[1].replaceChildren(...people.flatMap((person) => person.selected.filter((at) => this.board.squares[at]).map((at, index) => outline(person, at, index))));
  }

  /** Gives a way to take it away. */
  point(shape, at) {
    const frame = drawn("rect", { class: "pointed", x: 7, y: 7, width: 86, height: 86, rx: 18 });
    const sign = this.#inSquare(at, shape, frame, drawn("circle", { class: "splash", cx: 50, cy: 50, r: 42 }));
    this.#layers[2].append(sign);
    return () => sign.remove();
  }

  #sign(at, number, theirs, look) {
    const [square, last] = [this.board.squares[at], this.#signed.get(at)];
    if (last?.look === look && last.content === square.firstChild) return;
    last?.sign.remove();
    tint(square, theirs.get(String(number))?.shape);
    for (const small of square.querySelectorAll("i, b")) tint(small, theirs.get(`${small.matches("i") ? "n" : "p"}${small.textContent}`)?.shape);
    const people = [...new Set(theirs.values())];
    const noted = (person) => listed([...new Set([...theirs.keys()].filter((mark) => theirs.get(mark) === person).map((mark) => mark.slice(1)))]);
    const credit = (person) => (number ? gettext("{name} wrote this {number}.", { name: person.name, number }) : gettext("{name} noted {numbers}.", { name: person.name, numbers: noted(person) }));
    square.setAttribute("aria-description", sentences(...people.map(credit)));
    // Notes leave less room.
    const size = number ? 22 : 16;
    const marks = people.slice(0, MOST_SHAPES).map(({ shape }, index) => this.#inSquare(at, shape, shapeAt(shape, 94 - size - 19 * index, 94 - size, size)));
    this.#signed.set(at, { look, content: square.firstChild, sign: this.#layers[0].appendChild(drawn("g", {}, ...marks)) });
  }

  #inSquare(at, shape, ...marks) {
    return drawn("g", { "data-shape": shape, transform: `translate(${cornerOf(this.board, at).join(" ")})` }, ...marks);
  }
}
