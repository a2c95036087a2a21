/** Describing a race. What is typed goes in the address's fragment, which no server sees. */

/** @import { Race } from "../../lib/types.js" */
import { Problem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { field, form, VERBATIM } from "../../parts/forms.js";

/** @param {Record<string, string | undefined>} typed */
export function raceForm(typed) {
  /** @param {Record<string, string>} values */
  const submit = (values) => location.assign(`/race#${new URLSearchParams(values)}`);
  /** @param {string} name @param {object} props @param {string} [tag] */
  const input = (name, props, tag) =>
    field(t(`race.field.${name}`), { name, value: typed[name], ...VERBATIM, ...props }, tag);
  return form(
    "stack",
    submit,
    input("size", { inputmode: "numeric", placeholder: "40" }),
    input("steps", { placeholder: "3, 5, 7, 11" }),
    input("starts", { placeholder: "0, 0, 0, 0" }),
    input("formula", { rows: 3, placeholder: "N 61° (x1-13)(x2-12).(x3-22)…" }, "textarea"),
    h("div", {}, h("button.primary", {}, t("race.show"))),
  );
}

/**
 * @param {Record<string, string | undefined>} typed
 * @param {Race} usual Supplies what is left empty.
 * @returns {Race}
 */
export function raceOf(typed, usual) {
  // People group a large number's digits, and a size is only one number.
  const [size = usual.size, ...more] = numbers(typed.size?.replace(/(?<=\d)[\s,.'](?=\d{3}(?!\d))/g, ""));
  if (more.length) throw new Problem({ code: "not_numbers" });
  const steps = numbers(typed.steps).length ? numbers(typed.steps) : usual.steps;
  return { size, steps, starts: numbers(typed.starts).length ? numbers(typed.starts) : steps.map(() => 0) };
}

function numbers(text = "") {
  const words = text.split(/[\s,;]+/).filter(Boolean);
  if (words.some((word) => !/^\d{1,15}$/.test(word))) throw new Problem({ code: "not_numbers" });
  return words.map(Number);
}
