// A game's zoom. It is remembered with the game, and comes closer by itself for notes too small to read.

import { Viewport } from "../board/viewport.js";
import * as storage from "../site/storage.js";

const SMALLEST_NOTE_PX = 8;
const EASY_NOTE_PX = 11.5;

export class Zoom {
  #wasChosen = false;

  constructor({ board, key: game }, buttons, strokes) {
    this.board = board;
    this.viewport = new Viewport(board, buttons, {
      ...strokes,
      zoomed: (side) => {
        this.#wasChosen = true;
        storage.save(`zoom:${game}`, side);
      },
    });
    this.viewport.setSide(Number(storage.load(`zoom:${game}`, 0)));
  }

  showNotes() {
    const size = Number.parseFloat(getComputedStyle(this.board.element.querySelector(".squares")).fontSize);
    if (size < SMALLEST_NOTE_PX && !this.#wasChosen) this.viewport.zoomBy(EASY_NOTE_PX / size);
  }
}
