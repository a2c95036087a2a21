/** The caches whose tokens this browser holds. Each has one of its own. */

import { recall, remember } from "../../lib/memory.js";

/** @typedef {{token: string, title: string, isSaved?: boolean}} Owned `isSaved`: the owner has kept its link. */

/** @returns {Record<string, Owned>} By id. */
export function ownedCaches() {
  return recall("caches", {});
}

/**
 * @param {string} id
 * @param {Owned | undefined} owned
 */
export function keepCache(id, owned) {
  remember("caches", { ...ownedCaches(), [id]: owned });
}

/**
 * @param {string} id
 * @param {string} token
 */
export function privateAddress(id, token) {
  return `/caches/${id}#token=${token}`;
}
