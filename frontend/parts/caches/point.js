/** A coordinate: how it was worked out, and its forms. */

/** @import { Point } from "../../api/types.js" */
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { copyable } from "../forms.js";
import { explained } from "../problem.js";

/** @param {Point} point */
export function working({ working: steps = [] }) {
  const items = steps.map(({ text, substituted, value }, index) =>
    h(
      "li.appears",
      { style: { "--step": index } },
      h("span", {}, text),
      h("span.quiet", {}, substituted !== value && `= ${substituted}`),
      h("b", {}, `= ${value}`),
    ),
  );
  return items.length > 0 && h("ol.working", { "aria-label": t("point.working") }, items);
}

/**
 * @param {Pick<Point, "warnings">} point
 * @param {object} [sent] What it was worked out from.
 */
export function warnings(point, sent) {
  const notes = point.warnings.map((warning) => h("p.notice", {}, explained(warning, sent)));
  return notes.length > 0 && h("div.stack", {}, notes);
}

/**
 * @param {Point} point
 * @param {import("../../lib/dom.js").Child} [more] Beside the links.
 */
export function pointForms(point, more) {
  const { dm, dms, utm, tm35fin, plus_code } = point;
  const decimal = `${point.latitude.toFixed(6)}, ${point.longitude.toFixed(6)}`;
  return h(
    "div.stack",
    {},
    Object.entries({ dm, decimal, dms, utm, tm35fin, plus_code }).map(
      ([name, text]) => text && copyable(t(`point.form.${name}`), text),
    ),
    h(
      "div.row",
      {},
      h("a.button", { href: point.map_url, target: "_blank" }, t("point.map")),
      h("a.button", { href: point.geo_uri }, t("point.app")),
      more,
    ),
  );
}

/**
 * A line breaks between brackets, not at a minus inside one.
 * @param {string} formula
 */
export function formulaText(formula) {
  const parts = formula.split(/(\n)|(?<=\))/);
  return h(
    "p.formula",
    {},
    parts.map((part) => (part?.trim() ? h("span", {}, part) : part)),
  );
}
