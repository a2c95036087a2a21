/** A cache's checker. */

/** @import { Page } from "../../lib/page.js" */
import { request } from "../../api/calls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { field, form, VERBATIM } from "../forms.js";
import { problemText } from "../problem.js";

/**
 * @param {Page<any>} page It keeps the last answer in its state, as `verdict`.
 * @param {string} cache
 * @param {string} [suggested]
 */
export function checker(page, cache, suggested) {
  /** @type {{correct?: boolean, message?: string, error?: unknown, isAsking?: boolean, suggested?: string}} */
  const last = page.state.verdict ?? {};
  // A new suggestion replaces the text that was judged.
  const verdict = last.suggested === suggested ? last : {};

  /** @param {Record<string, string>} body */
  async function check(body) {
    if (page.state.verdict?.isAsking) return;
    const asking = { isAsking: true };
    page.set({ verdict: asking });
    const answer = await request("POST", `/caches/${cache}/check`, { body }).catch((error) => ({ error }));
    if (page.state.verdict === asking) page.set({ verdict: { ...answer, suggested } });
  }
  const oninput = () => page.set({ verdict: {} });
  const message = cache === "classic" ? t("checker.classic") : verdict.message;
  return h(
    "section.panel.stack",
    {},
    h("h2", {}, t("checker.title")),
    form(
      "inline",
      check,
      field(t("checker.answer"), { name: "answer", required: true, value: suggested, oninput, ...VERBATIM }),
      h("button.primary", {}, t("checker.check")),
    ),
    h(
      "div",
      { role: "status" },
      verdict.correct === true && h("p.verdict.right", {}, h("strong", {}, t("checker.right")), " ", message),
      verdict.correct === false && h("p.verdict.problem", {}, t("checker.wrong")),
    ),
    problemText(verdict.error),
  );
}
