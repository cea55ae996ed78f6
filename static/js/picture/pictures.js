// Takes a picture from a file to a drawing in the editor.

import { gettext, ngettext } from "../core/words.js";
import { Drawing } from "../editor/drawing.js";
import { randomName } from "../site/requests.js";
import { Doubts } from "./doubts.js";
import { Reader } from "./reader.js";
import { Underlay } from "./underlay.js";

export class Pictures {
  #swap = document.getElementById("swap");

  /** `onRead` is given each picture, to `open` once the editor is showing. */
  constructor(editor, onRead) {
    this.editor = editor;
    this.reader = new Reader(onRead);
    this.underlay = new Underlay(editor, this.reader);
    this.doubts = new Doubts(editor, this.underlay);
    this.#swap.addEventListener("click", () => editor.swapNumbers());
    this.show();
  }

  /** After each edit. */
  show() {
    this.underlay.show();
    this.doubts.show();
    const { drawing } = this.editor.draft;
    const canSwap = this.underlay.picture ? drawing.places.some((place) => drawing.number(place)) : drawing.entryCount > 0;
    this.#swap.hidden = !canSwap || drawing.undrawn().length > 0;
  }

  /** What to say beside a verdict, or nothing. */
  reminder() {
    const count = this.editor.draft.drawing.openDoubts().length;
    if (!count) return "";
    return ngettext(
      "{count} unclear place in your picture is still to check, in the editor. It could change this.",
      "{count} unclear places in your picture are still to check, in the editor. They could change this.",
      count,
      { count },
    );
  }

  /** Gives a sentence or two about it, and whether some work was put aside. */
  open(picture) {
    const drawing = drawingOf(picture, this.editor.draft.drawing);
    const isTraced = !drawing.toText();
    this.underlay.keep(drawing.picture, { ...picture, isTraced });
    const isPutAside = this.editor.open(drawing);
    return { text: isTraced ? howToTrace(picture) : summary(drawing), isTraced, isPutAside };
  }
}

function drawingOf({ drawing: text, doubts }, { width, height }) {
  const drawing = Object.assign(text ? Drawing.fromText(text) : new Drawing({ width, height }), { picture: randomName() });
  for (const place of (drawing.walls.size ? drawing.undrawn() : drawing.rooms()).flat()) drawing.drawn.delete(place);
  const { squares = [], walls = [] } = JSON.parse(doubts) ?? {};
  for (const [at, numbers] of squares) drawing.doubt([drawing.place(at)], numbers);
  for (const wall of walls) drawing.doubt(wall.map((at) => drawing.place(at)));
  return drawing;
}

function howToTrace({ drawing }) {
  if (drawing) return gettext("Drag across each room of the picture, then add its givens.");
  return gettext("We couldn’t count its squares. Set the width and height, then drag across each room of the picture.");
}

function summary(drawing) {
  const count = drawing.entryCount;
  const slots = { width: drawing.width, height: drawing.height, count };
  if (!count) return gettext("We read your {width}×{height} puzzle.", slots);
  return ngettext(
    "We read your {width}×{height} puzzle, with {count} number of yours in blue.",
    "We read your {width}×{height} puzzle, with {count} numbers of yours in blue.",
    count,
    slots,
  );
}
