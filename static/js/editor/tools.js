// What a stroke does to the drawing, for each tool. A stroke is one step for Undo.

import { WAYS, neighbour } from "../core/grid.js";
import { gettext } from "../core/words.js";

/** Each takes the board and the drawing, and gives a listener for one stroke. See viewport.js. */
export const TOOLS = {
  rooms(board, drawing) {
    const stroke = new Set();
    const enter = (at) => {
      stroke.add(at);
      board.squares[at].classList.add("stroked");
    };
    const end = () => {
      const places = [...stroke].map((at) => drawing.place(at));
      // A tap in a finished room only selects the square, as for typing its given.
      if (places.length > 1 || !drawing.drawn.has(places[0])) drawing.drawRoom(places);
    };
    return { start: ({ at }) => enter(at), enter, end };
  },

  // A tap toggles the nearest wall. A drag along the lines does the same to each wall that it follows.
  walls(board, drawing) {
    let isAdding;
    let first;
    const touched = [];
    const touch = ({ at, other }) => {
      if (other === null) return;
      isAdding ??= !drawing.hasWall(drawing.place(at), drawing.place(other));
      drawing.setWall(drawing.place(at), drawing.place(other), isAdding);
      touched.push(drawing.place(at), drawing.place(other));
    };
    return {
      start: (point) => (first = nearestEdge(board, point)),
      drag(point) {
        const edge = nearestEdge(board, point);
        if (edge.distance < 0.2 && edge.offCentre < 0.15) touch(edge);
      },
      end() {
        if (isAdding === undefined) touch(first);
        drawing.settleAround(touched);
      },
    };
  },

  holes: (board, drawing) => brush(drawing, (first) => !drawing.holes.has(first), (place, isHole) => drawing.setHole(place, isHole)),
  numbers: () => ({}),
  mine: () => ({}),
};

/** A stroke that does the same to each place. What that is, its first place decides. */
export function brush(drawing, decide, apply) {
  let decision;
  const enter = (at) => apply(drawing.place(at), (decision ??= decide(drawing.place(at))));
  return { start: ({ at }) => enter(at), enter };
}

export const TOOL_HELP = {
  rooms: gettext("Drag across each room in one stroke, or tap a lone square. To split a room, draw its longer part again."),
  walls: gettext("Tap a line to add or remove a wall, or drag along the lines."),
  numbers: gettext("Choose a square, then the number that is printed there."),
  mine: gettext("Choose a square, then the number that you wrote there. Next step checks them, and gives one hint."),
  holes: gettext("Tap the squares that are outside the puzzle."),
};

function nearestEdge(board, { at, x, y }) {
  const [across, down] = [(x % 1) - 0.5, (y % 1) - 0.5];
  const isSideways = Math.abs(across) > Math.abs(down);
  const way = isSideways ? (across < 0 ? WAYS.left : WAYS.right) : down < 0 ? WAYS.up : WAYS.down;
  const [towards, along] = isSideways ? [across, down] : [down, across];
  return { at, other: neighbour(board, at, way), distance: 0.5 - Math.abs(towards), offCentre: Math.abs(along) };
}
