// The one way that moves go to the server, whether or not their game is open.

import { bringsNews, refusalIn } from "../core/protocol.js";
import { failureMessage, post } from "../site/requests.js";
import { readNews } from "./news.js";

const TIMEOUT_MS = 8000;

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
export const addressOf = (game, endpoint = "moves") => `/play/${game}/${endpoint}/`;

function outcomeOf(xhr) {
  const headers = xhr.getAllResponseHeaders();
  if (bringsNews(xhr.status, headers)) return { news: readNews(parsed(xhr.responseText)) };
  return { status: xhr.status, refusal: refusalIn(headers), message: failureMessage(xhr) };
}

/**
 * Gives the reply's `news`, or else its `status`, a `message` and any `refusal`. An open game gives its own
 * `source` element, by which the request can be aborted, and has the reply's panel put in its page.
 */
export const postMoves = (address, values, source = null) => post(address, values, TIMEOUT_MS, source).then(outcomeOf);
