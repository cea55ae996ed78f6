// The buttons that stay pressed. What the pad writes is remembered, and so is each game's pause.

import * as storage from "../site/storage.js";

const PENCILS = ["notes", "places"];

export class Modes {
  constructor(page, game) {
    Object.assign(this, { page, game });
    this.#show("pause", storage.load(`paused:${game}`, false) === true);
    for (const name of PENCILS) this.#show(name, storage.load(`mode:${name}`, false) === true);
  }

  /** "notes" or "places", or nothing while the pad writes numbers. */
  get pencil() {
    return PENCILS.find((name) => this.isOn(name));
  }

  isOn(name) {
    return this.page.classList.contains(`with-${name}`);
  }

  togglePencil(pencil) {
    for (const name of PENCILS) {
      this.#show(name, name === pencil && !this.isOn(name));
      storage.save(`mode:${name}`, this.isOn(name));
    }
  }

  setPause(isOn) {
    this.#show("pause", isOn);
    if (isOn) storage.save(`paused:${this.game}`, true);
    else storage.forget(`paused:${this.game}`);
  }

  #show(name, isOn) {
    this.page.classList.toggle(`with-${name}`, isOn);
    this.page.querySelector(`[data-do=${name}][aria-pressed]`).ariaPressed = isOn;
  }
}
