// The flattened picture under the drawing that was read from it, and the buttons that go with it.

import { hasOtherGrids } from "./reader.js";

const MOST_KEPT = 5;

export class Underlay {
  #panel = document.getElementById("underlay");
  #image = Object.assign(new Image(), { alt: "", draggable: false });
  #sheet = Object.assign(document.createElement("div"), { className: "underlay", hidden: true });
  /** By the name that its drawing holds, so that a picture comes back with the drawing. */
  #pictures = new Map();

  constructor(editor, reader) {
    this.editor = editor;
    this.#sheet.append(this.#image);
    editor.board.element.prepend(this.#sheet);
    this.#panel.addEventListener("change", () => this.#paint());
    this.#panel.addEventListener("click", ({ target }) => {
      const does = target.closest("button")?.dataset.does;
      if (does) reader.reopen(this.picture, does);
    });
  }

  get picture() {
    return this.#pictures.get(this.editor.draft.drawing.picture);
  }

  keep(name, picture) {
    this.#pictures = new Map([...this.#pictures, [name, picture]].slice(-MOST_KEPT));
    this.#choose("both");
  }

  /** An edit must be seen, so it takes the board out of showing the picture alone. */
  show() {
    if (this.#shown === "picture") this.#choose("both");
    const { picture } = this;
    this.#panel.hidden = !picture;
    this.#paint();
    if (!picture) return;
    if (this.#image.src !== picture.flat) this.#image.src = picture.flat;
    this.#image.classList.toggle("dark", Boolean(picture.isDark));
    this.#panel.querySelector("[data-does=pick]").hidden = !hasOtherGrids(picture.source);
  }

  get #shown() {
    return this.#panel.querySelector(":checked").value;
  }

  #choose(shown) {
    this.#panel.querySelector(`[value=${shown}]`).checked = true;
  }

  #paint() {
    const shown = this.picture ? this.#shown : "drawing";
    this.#sheet.hidden = shown === "drawing";
    this.editor.board.element.dataset.shown = this.picture?.isTraced && shown === "both" ? "tracing" : shown;
  }
}
