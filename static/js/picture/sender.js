// Sends a picture through htmx, one request at a time, and says how far it has got.

import { gettext, ngettext } from "../core/words.js";
import { failureMessage } from "../site/requests.js";

const QUIET_SECONDS = 3;

export class Sender {
  #form = document.getElementById("picture-form");
  #sign = document.getElementById("picture-progress");
  #xhr = null;
  #fields;

  /** `onReply` is given the `scan` that the server drew, or a `problem` and whether it `mayPass`. */
  constructor(onReply) {
    this.#form.addEventListener("htmx:configRequest", ({ detail }) => {
      for (const [name, value] of Object.entries(this.#fields)) detail.formData.set(name, value);
    });
    this.#form.addEventListener("htmx:beforeSend", ({ detail }) => this.#follow((this.#xhr = detail.xhr)));
    this.#form.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
      if (xhr !== this.#xhr) return;
      this.#xhr = null;
      const reply = this.#form.firstElementChild;
      reply?.remove();
      if (successful && reply?.matches(".scan")) onReply({ scan: reply });
      else if (successful && reply?.matches("[data-problem]")) onReply({ problem: reply.textContent });
      else onReply({ problem: failureMessage(xhr), mayPass: xhr.status !== 413 });
    });
  }

  send(fields) {
    this.cancel();
    this.#fields = fields;
    this.#form.dispatchEvent(new Event("read"));
  }

  cancel() {
    const xhr = this.#xhr;
    this.#xhr = null;
    xhr?.abort();
    this.#sign.textContent = gettext("Sending…");
  }

  #follow(xhr) {
    const say = (text) => xhr === this.#xhr && (this.#sign.textContent = text);
    xhr.upload.addEventListener("progress", ({ loaded, total }) => {
      say(gettext("Sending… {percent}%", { percent: Math.floor((100 * loaded) / total) }));
    });
    xhr.upload.addEventListener("load", () => {
      let seconds = 0;
      say(gettext("Finding the walls and numbers…"));
      const ticking = setInterval(() => {
        if (xhr !== this.#xhr) return clearInterval(ticking);
        if (++seconds < QUIET_SECONDS) return;
        say(ngettext("No answer yet, after {seconds} second.", "No answer yet, after {seconds} seconds.", seconds, { seconds }));
      }, 1000);
    });
  }
}
