// The buttons that stay pressed. Notes and Number first are remembered, and so is each game's pause.

import * as storage from "../site/storage.js";

const REMEMBERED = ["notes", "number-first"];

export class Modes {
  constructor(page, game) {
    Object.assign(this, { page, game });
    this.#show("pause", storage.load(`paused:${game}`, false) === true);
    for (const name of REMEMBERED) this.#show(name, storage.load(`mode:${name}`, false) === true);
  }

  isOn(name) {
    return this.page.classList.contains(`with-${name}`);
  }

  set(name, isOn = !this.isOn(name)) {
    this.#show(name, isOn);
    if (REMEMBERED.includes(name)) storage.save(`mode:${name}`, isOn);
    else if (name === "pause" && isOn) storage.save(`paused:${this.game}`, true);
    else if (name === "pause") storage.forget(`paused:${this.game}`);
  }

  #show(name, isOn) {
    this.page.classList.toggle(`with-${name}`, isOn);
    this.page.querySelector(`[data-do=${name}][aria-pressed]`).ariaPressed = isOn;
  }
}
