/** What the engine has found, in words that say no more than is proven. */

/** @import { Child } from "../../lib/dom.js" */
import { isWaiting } from "../../gyges/notation.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";

/**
 * How soon a forced result comes: "in 4" only if that is proven to be the shortest.
 * @param {number | null} exact
 * @param {number | null} within
 */
export function howSoon(exact, within) {
  const count = exact ?? within ?? 0;
  if (count === 1) return t("soon.one");
  return t(exact ? "soon.exact" : "soon.within", { count });
}

/**
 * A move of the engine's, with a word for one that would otherwise look pointless.
 * @param {{move: string, before: string}} played
 * @returns {Child[]}
 */
export function moveLabel({ move, before }) {
  return [move, isWaiting(before, move) && h("small.waiting", {}, " ", t("engine.waiting"))];
}
