/** Telling the user what went wrong. */

import { Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { hasText, language, t } from "../lib/i18n.js";

/** The server's sentence on these names a field, a bracket or a ply, which a translation by code can't. */
const PARTICULAR =
  /^(invalid|malformed|too_|illegal_move|syntax|ambiguous|out_of_range|unknown_|circular_|negative_|not_an_|division_)/;

/**
 * @param {unknown} error
 * @param {boolean} mayScroll Not while the user is typing.
 */
export function problemText(error, mayScroll = true) {
  if (!error) return null;
  if (!(error instanceof Problem)) {
    // A module that can't be fetched fails with a TypeError.
    console.error(error);
    return h("p.problem", { role: "alert" }, t(navigator.onLine ? "error.internal" : "error.offline"));
  }
  const { code, rule, detail } = error.body;
  const key = [`rule.${rule}`, `error.${code}`].find(hasText) ?? "error.internal";
  // It may be far from the control that caused it.
  const created = (/** @type {Element} */ node) => mayScroll && node.scrollIntoView({ block: "nearest" });
  return h(
    "p.problem",
    { role: "alert", created },
    explained(t(key), PARTICULAR.test(code) ? detail : undefined),
  );
}

/**
 * @param {string} translated
 * @param {string | undefined} detail The server's own sentence, which is in English.
 */
export function explained(translated, detail) {
  if (!detail) return [translated];
  return language === "en" ? [detail] : [translated, h("small", { lang: "en" }, detail)];
}
