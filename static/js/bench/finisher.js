// Finish it for me: asks for one slice of the search after another, until it ends or is stopped.

import { failureMessage, post, succeeded } from "../site/requests.js";

const TIMEOUT_MS = 30_000;
// A busy server answers at once, having done nothing.
const LEAST_MS_A_SLICE = 700;

export class Finisher {
  #run = null;

  constructor(form, root, editor, onStop) {
    Object.assign(this, { form, root, editor, onStop });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#run) this.#start();
    });
    root.addEventListener("click", ({ target }) => this.#click(target.closest("button")?.dataset ?? {}));
  }

  /** Also takes away what the last search said. */
  stop() {
    this.#run = null;
    this.form.querySelector("#finish").ariaBusy = null;
    this.root.replaceChildren();
  }

  #start() {
    this.#run = Symbol("run");
    this.form.querySelector("#finish").ariaBusy = true;
    this.root.replaceChildren(document.getElementById("search-begun").content.cloneNode(true));
    this.#goOn(this.#run, "");
  }

  async #goOn(run, underway) {
    if (run !== this.#run) return;
    const [{ board, draft }, began] = [this.editor, performance.now()];
    const xhr = await post(this.form.action, { ...draft.drawing.wishes, drawing: draft.committed, underway }, TIMEOUT_MS);
    if (run !== this.#run) return;
    const reply = succeeded(xhr)
      ? new DOMParser().parseFromString(xhr.responseText, "text/html").body.firstElementChild
      : Object.assign(document.createElement("p"), { className: "notice error", textContent: failureMessage(xhr) });
    if (reply.dataset.underway) {
      this.root.querySelector(".progress").replaceChildren(...reply.childNodes);
      setTimeout(() => this.#goOn(run, reply.dataset.underway), began + LEAST_MS_A_SLICE - performance.now());
      return;
    }
    this.stop();
    if (reply.dataset.made) this.editor.replace(reply.dataset.made);
    else this.root.append(reply);
    if (reply.querySelector("template")) board.showScene(reply.querySelector("template"));
    (reply.dataset.made ? board.element : this.root).scrollIntoView({ block: "nearest" });
  }

  #click({ stops, offer, room, goesOn }) {
    if (stops !== undefined) {
      this.stop();
      this.onStop();
    }
    if (offer) this.editor.replace(offer);
    if (room) this.editor.wish({ biggest_room: room });
    if (goesOn !== undefined) this.#start();
    if (stops !== undefined || offer || room) this.form.querySelector("#finish").focus({ preventScroll: true });
  }
}
