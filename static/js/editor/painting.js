// Showing a drawing on the editor's board, which the server drew at the size that the page opened with.

import { drawn } from "../board/board.js";
import { columnName, squareName, upTo } from "../core/grid.js";
import { holeLabel, squareLabel, undrawnLabel } from "../core/labels.js";
import { gettext } from "../core/words.js";
import { MAX_SIDE, SHEET, USUAL_ROOM } from "./drawing.js";

export const UNIT = 100;

export const nameOf = (place) => squareName(SHEET, place);
export const cornerOf = (place) => [(place % MAX_SIDE) * UNIT, Math.floor(place / MAX_SIDE) * UNIT];

/** Paints it all, and gives a sentence for each given that is too big for its room. */
export function paintDrawing(board, drawing) {
  if (board.width !== drawing.width || board.height !== drawing.height) resize(board, drawing);
  const undrawn = new Set(drawing.undrawn().flat());
  const rooms = drawing.rooms().filter((room) => !undrawn.has(room[0]));
  const roomOf = new Map(rooms.flatMap((room) => room.map((place) => [place, room])));
  const flags = [];
  drawing.places.forEach((place, at) => {
    const isHole = drawing.holes.has(place);
    const [square, room, given] = [board.squares[at], roomOf.get(place), isHole ? undefined : drawing.givens[place]];
    const isTooBig = Boolean(room) && given > room.length;
    if (isTooBig) {
      const slots = { number: given, square: nameOf(place), size: room.length };
      flags.push(gettext("The {number} at {square} is too big for its room of {size}.", slots));
    }
    const { kinds, words } = drawing.describe(place);
    const number = given ?? (drawing.entry(place) || "");
    const className = `square ${isHole ? "hole" : given ? "given" : "free"}${room || isHole ? "" : " undrawn"}${isTooBig ? " conflict" : ""}${kinds.map((kind) => ` ${kind}`).join("")}`;
    const label = [isHole ? holeLabel(nameOf(place)) : labelOf(place, room, number, Boolean(given)), ...words].join(", ");
    if (square.className === className && square.ariaLabel === label) return;
    Object.assign(square, { className, ariaLabel: label, textContent: number });
    Object.assign(square.dataset, { number, size: room?.length ?? USUAL_ROOM });
  });
  for (const [kind, path] of Object.entries(linesOf(drawing))) board.element.querySelector(`.${kind}`).setAttribute("d", path);
  board.element.querySelector(".room-sizes").replaceChildren(...rooms.map(sizeLabel));
  return flags;
}

function labelOf(place, room, number, isGiven) {
  if (!room) return undrawnLabel(nameOf(place), number, isGiven);
  return squareLabel({ square: nameOf(place), room: nameOf(room[0]), size: room.length, number }, isGiven);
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

function linesOf(drawing) {
  const paths = { walls: `M0 0h${drawing.width * UNIT}v${drawing.height * UNIT}H0z`, hairlines: "" };
  for (const place of drawing.places) {
    for (const other of drawing.neighbours(place).filter((neighbour) => neighbour > place)) {
      const isWall = drawing.hasWall(place, other) || drawing.holes.has(place) !== drawing.holes.has(other);
      paths[isWall ? "walls" : "hairlines"] += `M${cornerOf(other).join(" ")}${other === place + 1 ? "v" : "h"}${UNIT}`;
    }
  }
  return paths;
}

export function pictureOf(drawing) {
  const picture = drawn("svg", { viewBox: `0 0 ${drawing.width * UNIT} ${drawing.height * UNIT}`, "aria-hidden": true });
  picture.append(drawn("path", { class: "walls", d: linesOf(drawing).walls }));
  return picture;
}

function sizeLabel(room) {
  const [x, y] = cornerOf(room[0]);
  return Object.assign(drawn("text", { x: x + 9, y: y + 28 }), { textContent: room.length });
}
