// Sends the moves of games that are not open, so that they don't wait for the player to come back to each.

import { Outbox } from "../core/outbox.js";
import { addressOf, postMoves } from "../play/posting.js";
import { csrfToken } from "../site/requests.js";
import * as storage from "../site/storage.js";

export const gamesWithUnsentMoves = () => [...new Set(storage.keysStarting("move:").map((key) => key.split(":")[1]))];

export function outboxOf(game) {
  const outbox = new Outbox(storage, game);
  outbox.read();
  return outbox;
}

/**
 * Gives the server all that it lacks of a game. The outcome is "saved", "had it", "too late" if the game was
 * finished first, or the server's refusal. Throws if there is no word from the server.
 */
export async function deliver(game, outbox = outboxOf(game)) {
  const [kept, [first]] = [outbox.copy ?? {}, outbox.moves];
  const fields = outbox.request(kept, Date.now(), storage.load(`clock:${game}`, 0));
  if (!csrfToken()) await postMoves(addressOf(game), {}); // Its refusal brings a new cookie.
  const { news, refusal, message } = await postMoves(addressOf(game), fields);
  if (!news && !refusal) throw new Error(message);
  if (!news) return outbox.heed(refusal) ? deliver(game, outbox) : refusal;
  outbox.keepCopy({ ticket: kept.ticket, ...news }, news.version < kept.version);
  if (outbox.acknowledge(news)) return "too late";
  if (outbox.moves.length && outbox.isApplied(first)) return deliver(game, outbox);
  return first || fields.copy ? "saved" : "had it";
}
