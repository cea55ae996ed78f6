// Showing a drawing on the editor's board, which the server drew at the size that the page opened with.

import { columnName, squareName, upTo } from "../core/grid.js";
import { holeLabel, squareLabel, undrawnLabel } from "../core/labels.js";
import { gettext } from "../core/words.js";
import { MAX_ROOM, MAX_SIDE, SHEET } from "./drawing.js";

const UNIT = 100;

const nameOf = (place) => squareName(SHEET, place);
const cornerOf = (place) => [(place % MAX_SIDE) * UNIT, Math.floor(place / MAX_SIDE) * UNIT];

/** Paints it all, and gives a sentence for each given that is too big for its room. */
export function paintDrawing(board, drawing) {
  if (board.width !== drawing.width || board.height !== drawing.height) resize(board, drawing);
  const isBlank = !drawing.toText();
  const rooms = drawing.rooms().filter((room) => room.length <= MAX_ROOM && !isBlank);
  const roomOf = new Map(rooms.flatMap((room) => room.map((place) => [place, room])));
  const flags = [];
  drawing.places.forEach((place, at) => {
    const [square, room, given] = [board.squares[at], roomOf.get(place), drawing.givens[place]];
    const isHole = drawing.holes.has(place);
    const isTooBig = Boolean(room) && given > room.length;
    if (isTooBig) {
      const slots = { number: given, square: nameOf(place), size: room.length };
      flags.push(gettext("The {number} at {square} is too big for its room of {size}.", slots));
    }
    const className = `square ${isHole ? "hole" : "given"}${room || isHole ? "" : " undrawn"}${isTooBig ? " conflict" : ""}`;
    const label = isHole ? holeLabel(nameOf(place)) : labelOf(place, room, given);
    if (square.className === className && square.ariaLabel === label) return;
    Object.assign(square, { className, ariaLabel: label, textContent: given ?? "" });
    Object.assign(square.dataset, { number: given ?? "", size: room?.length ?? MAX_ROOM });
  });
  paintLines(board, drawing);
  board.element.querySelector(".room-sizes").replaceChildren(...rooms.map(sizeLabel));
  return flags;
}

function labelOf(place, room, number) {
  if (!room) return undrawnLabel(nameOf(place), number);
  return squareLabel({ square: nameOf(place), room: nameOf(room[0]), size: room.length, number }, Boolean(number));
}

function resize(board, { width, height, places }) {
  const { element } = board;
  const grid = element.querySelector(".squares");
  const spans = (names) => names.map((textContent) => Object.assign(document.createElement("span"), { textContent }));
  const rows = upTo(height).map(() => grid.firstElementChild.cloneNode());
  places.forEach((place, at) => {
    const square = rows[Math.floor(at / width)].appendChild(board.squares[0].cloneNode());
    Object.assign(square, { tabIndex: -1, ariaSelected: "false", ariaLabel: "" });
    Object.assign(square.dataset, { at, square: nameOf(place) });
  });
  grid.replaceChildren(...rows);
  element.querySelector(".column-names").replaceChildren(...spans(upTo(width).map((column) => columnName(column - 1))));
  element.querySelector(".row-names").replaceChildren(...spans(upTo(height)));
  element.querySelector(".lines").setAttribute("viewBox", `0 0 ${width * UNIT} ${height * UNIT}`);
  element.style.removeProperty("--zoomed");
  Object.assign(element.dataset, { width: String(width).padStart(2, "0"), height: String(height).padStart(2, "0") });
  board.readSquares();
}

function paintLines(board, drawing) {
  const paths = { walls: `M0 0h${drawing.width * UNIT}v${drawing.height * UNIT}H0z`, hairlines: "" };
  for (const place of drawing.places) {
    for (const other of drawing.neighbours(place).filter((neighbour) => neighbour > place)) {
      const isWall = drawing.hasWall(place, other) || drawing.holes.has(place) !== drawing.holes.has(other);
      paths[isWall ? "walls" : "hairlines"] += `M${cornerOf(other).join(" ")}${other === place + 1 ? "v" : "h"}${UNIT}`;
    }
  }
  for (const [kind, path] of Object.entries(paths)) board.element.querySelector(`.${kind}`).setAttribute("d", path);
}

function sizeLabel(room) {
  const [x, y] = cornerOf(room[0]);
  const text = document.createElementNS("http://www.w3.org/2000/svg", "text");
  text.setAttribute("x", x + 9);
  text.setAttribute("y", y + 28);
  text.textContent = room.length;
  return text;
}
