/** A saved game's address, which is either kind's page. */

import { loadGame } from "../api/seats.js";

/** @param {string} id */
export async function open(id) {
  const game = await loadGame(id);
  const { openSaved } = await (game.kind === "race" ? import("./race/page.js") : import("./gyges/page.js"));
  await openSaved(game);
}
