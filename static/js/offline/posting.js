// Requests that are made in the background.

import { csrfToken } from "../site/requests.js";

const PATIENCE_MS = 20_000;

export const get = (address, headers = {}) => fetch(address, { headers, signal: AbortSignal.timeout(PATIENCE_MS) });

/** With the header, our own errors come as plain text. */
export function post(address, fields = {}) {
  const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
  return fetch(address, { method: "POST", headers, body: new URLSearchParams(fields), signal: AbortSignal.timeout(PATIENCE_MS) });
}

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
