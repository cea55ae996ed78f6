// The paste box and the file chooser. What they hold is used once, and after that Solve means the drawing.

import { gettext } from "../core/words.js";
import { isPicture } from "../picture/files.js";

export class Pasting {
  /** True while there is a paste or a file that is newer than the drawing, and has not been tried. */
  isFresh = false;

  constructor(form, onProblem, onPicture) {
    Object.assign(this, { form, onProblem, onPicture });
    form.addEventListener("input", async ({ target }) => {
      if (!target.closest("#paste-fields")) return;
      this.clearErrors();
      this.#noteChange();
      if (!target.files?.[0] || (await this.#isText(target.files[0]))) return;
      target.value = "";
      this.#noteChange();
    });
  }

  /** A file that came some other way is loaded at once. */
  async take(file) {
    if (!(await this.#isText(file))) return;
    const chosen = new DataTransfer();
    chosen.items.add(file);
    this.form.elements.file.files = chosen.files;
    document.getElementById("load").click();
  }

  /** Anything else is dealt with here. */
  async #isText(file) {
    if (await isPicture(file)) this.onPicture(file);
    else if (file.size <= Number(this.form.dataset.mostBytes)) return true;
    else this.onProblem(gettext("That is not a picture that we read, and as text it is too big: the limit is 1 MB."));
    return false;
  }

  #noteChange() {
    this.isFresh = Boolean(this.form.elements.text.value.trim() || this.form.elements.file.value);
  }

  clearErrors() {
    for (const error of this.form.querySelectorAll(".invalid-feedback")) error.remove();
    for (const field of this.form.querySelectorAll(".is-invalid")) {
      field.classList.remove("is-invalid");
      field.ariaInvalid = null;
    }
  }
}
