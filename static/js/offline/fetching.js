// Requests that are made in the background.

import { PROTOCOL } from "../core/protocol.js";
import { csrfToken } from "../site/requests.js";

const TIMEOUT_MS = 20_000;

export const get = (address, headers = {}) => fetch(address, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });

export function post(address) {
  const body = new URLSearchParams({ protocol: PROTOCOL, csrfmiddlewaretoken: csrfToken() });
  return fetch(address, { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT_MS) });
}
