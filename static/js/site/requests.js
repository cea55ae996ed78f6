// What every request shares.

import { isOurs } from "../core/protocol.js";
import { gettext } from "../core/words.js";

export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1] ?? "";

/** Read afresh each time, since another tab may have been given a new one. */
export const csrfToken = () => cookie("csrftoken");

export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36).padStart(7, "0")).join("");

/** Our own errors come as one plain sentence. */
export function failureMessage(xhr) {
  if (!xhr.status) return gettext("We can’t reach the server. Check your connection.");
  if (isOurs(xhr.getAllResponseHeaders()) && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText.slice(0, 300);
  if (xhr.status === 413) return gettext("That is too big for the server to take.");
  return gettext("The server is not answering. Try again soon.");
}

/** Posts through htmx, and gives the request once it has ended, however that was. Only a `source` has the reply swapped in. */
export function post(address, values, timeout, source = null) {
  const from = source ?? document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
  from.setAttribute("hx-request", JSON.stringify({ timeout }));
  if (values.file) from.setAttribute("hx-encoding", "multipart/form-data");
  from.dataset.showsOwnErrors = "";
  return new Promise((resolve) => {
    function land({ detail }) {
      if (!source) from.remove();
      resolve(detail.xhr);
    }
    from.addEventListener("htmx:afterRequest", land, { once: true });
    htmx.ajax("POST", address, { source: from, values, swap: "none", handler: source ? undefined : () => {} }).catch(() => {});
  });
}

export const succeeded = (xhr) => xhr.status === 200 && isOurs(xhr.getAllResponseHeaders());
