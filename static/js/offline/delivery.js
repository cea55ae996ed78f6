// Sends the moves of games that are not open, so that they don't wait for the player to come back to each.

import { Outbox } from "../core/outbox.js";
import { keepNews, readNews } from "../play/news.js";
import * as storage from "../site/storage.js";
import { parsed, post } from "./posting.js";

export const gamesWithUnsentMoves = () => new Set(storage.keysStarting("move:").map((key) => key.split(":")[1]));

export function outboxOf(game) {
  const outbox = new Outbox(storage, game);
  outbox.read();
  return outbox;
}

/** Throws if they did not all get there. */
export async function deliver(game, outbox = outboxOf(game)) {
  const moves = outbox.nextBatch;
  if (!moves.length) return;
  const reply = await post(`/play/${game}/moves/`, { moves: JSON.stringify(moves), now: Date.now() });
  const isGone = reply.status === 404 && reply.headers.get("Content-Type")?.startsWith("text/plain");
  if (isGone) return outbox.empty();
  const news = readNews(parsed(await reply.text()));
  keepNews(game, news);
  outbox.acknowledge(news.applied);
  if (news.isFinished) outbox.empty();
  else if (outbox.isApplied(moves[0])) await deliver(game, outbox);
}
