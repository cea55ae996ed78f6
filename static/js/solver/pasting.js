// The paste box and the file chooser. What they hold is used once, and after that Solve means the drawing.

import { gettext } from "../core/words.js";

export class Pasting {
  /** True while there is a paste or a file that is newer than the drawing, and has not been tried. */
  isFresh = false;

  constructor(form, onProblem) {
    this.form = form;
    form.addEventListener("input", ({ target }) => {
      const isTooBig = target.files?.[0]?.size > Number(form.dataset.mostBytes);
      this.clearErrors();
      if (isTooBig) {
        target.value = "";
        onProblem(gettext("That is too big: the limit is 1 MB."));
      }
      this.isFresh = Boolean(form.elements.text.value.trim() || form.elements.file.value);
    });
  }

  clearErrors() {
    for (const error of this.form.querySelectorAll(".invalid-feedback")) error.remove();
    for (const field of this.form.querySelectorAll(".is-invalid")) {
      field.classList.remove("is-invalid");
      field.ariaInvalid = null;
    }
  }
}
