// A game's zoom. It is remembered with the game, and comes closer by itself for notes too small to read.

import { Viewport } from "../board/viewport.js";
import * as storage from "../site/storage.js";

const SMALLEST_NOTE_PX = 8;
const EASY_NOTE_PX = 11.5;

export class Zoom {
  #wasChosen = false;
  #side = 0;

  constructor({ board, key: game }, buttons, strokes) {
    this.board = board;
    this.viewport = new Viewport(board, buttons, {
      ...strokes,
      zoomed: (side) => {
        this.#wasChosen = true;
        this.#side = side;
        keep();
      },
    });
    const { stage } = this.viewport;
    const keep = () => storage.save(`zoom:${game}`, [this.#side, stage.scrollLeft, stage.scrollTop]);
    const [side = 0, ...place] = storage.load(`zoom:${game}`, []);
    this.viewport.setSide((this.#side = side));
    if (side) stage.scrollTo(...place);
    stage.addEventListener("scroll", keep);
  }

  showNotes() {
    const size = Number.parseFloat(getComputedStyle(this.board.element.querySelector(".squares")).fontSize);
    if (size < SMALLEST_NOTE_PX && !this.#wasChosen) this.viewport.zoomBy(EASY_NOTE_PX / size);
  }
}
