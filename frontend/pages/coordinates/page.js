/** The formula workbench. */

/** @import { Place } from "../../lib/types.js" */
import { Problem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { language, metres, t } from "../../lib/i18n.js";
import { setTitle } from "../../lib/page.js";
import { field, VERBATIM, withValue } from "../../parts/forms.js";
import { pointForms, warnings, working } from "../../parts/point.js";
import { problemText } from "../../parts/problem.js";
import { Bench } from "./bench.js";
import { candidates } from "./candidates.js";
import { assignmentsIn, splitPasted } from "./values.js";

export async function open() {
  setTitle(t("nav.coordinates"));
  const bench = new Bench(view);
  addEventListener("online", () => bench.state.error && bench.work());
  await bench.work();
}

/**
 * The faults that have a place, in the formula or in a variable.
 * @param {Bench} bench
 * @returns {(Partial<Place> & {variable?: string | null})[]}
 */
function faults({ state: { error, result } }) {
  return error instanceof Problem ? [error.body] : (result.point?.warnings ?? []);
}

/**
 * The formula again, with its faults marked. Places count code points.
 * @param {Bench} bench
 */
function marked(bench) {
  const places = faults(bench).filter(({ start, variable }) => start != null && !variable);
  const letters = [...(bench.state.result.text ?? ""), " "];
  /** @type {{text: string, isMarked: boolean}[]} */
  const runs = [];
  for (const [index, letter] of letters.entries()) {
    // Something missing has a place of no width, and marks what follows it.
    const isMarked = places.some(
      ({ start, end }) => index >= Number(start) && index < Math.max(Number(end), Number(start) + 1),
    );
    if (runs.at(-1)?.isMarked === isMarked) runs[runs.length - 1].text += letter;
    else runs.push({ text: letter, isMarked });
  }
  const parts = runs.map(({ text, isMarked }) =>
    isMarked ? h("mark", { class: bench.state.error ? "wrong" : null }, text) : text,
  );
  return places.length > 0 && h("p.formula", {}, parts);
}

/** @param {Bench} bench */
function inputs(bench) {
  const { typed, values, names, error } = bench.state;
  /** @param {string} name The field's name in the API. */
  const isAtFault = (name) =>
    faults(bench).some(({ variable }) => variable === name) ||
    (error instanceof Problem && Object.hasOwn(error.body.errors ?? {}, name));
  /** @param {string} name @param {object} props @param {string} known */
  const input = (name, props = {}, known = name) =>
    field(t(`bench.${name}`), {
      value: typed[name],
      oninput: withValue((text) => bench.edit({ [name]: text })),
      "aria-invalid": isAtFault(known),
      ...VERBATIM,
      ...props,
    });

  /** @param {ClipboardEvent} event */
  function pasteFormula(event) {
    const pasted = splitPasted(event.clipboardData?.getData("text") ?? "");
    if (!Object.keys(pasted.values).length) return;
    event.preventDefault();
    bench.edit(pasted.formula ? { formula: pasted.formula } : {}, pasted.values);
  }
  /** @param {ClipboardEvent} event */
  function pasteValues(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!text.includes("=")) return;
    event.preventDefault();
    bench.edit({}, assignmentsIn(text));
  }
  const variables = names.map((name) =>
    field(name, {
      value: Object.hasOwn(values, name) ? values[name] : "",
      oninput: withValue((text) => bench.edit({}, { [name]: text })),
      onpaste: pasteValues,
      "aria-invalid": isAtFault(name),
      ...VERBATIM,
    }),
  );
  /** @param {string} title @param {string[]} own @param {...any} content */
  const folded = (title, own, ...content) =>
    h(
      "details",
      {
        created: (/** @type {HTMLDetailsElement} */ node) => (node.open ||= own.some((name) => typed[name])),
      },
      h("summary", {}, title),
      h("div.fields", {}, ...content),
    );

  return h(
    "section.panel.stack",
    {},
    field(
      t("bench.formula"),
      {
        value: typed.formula,
        rows: 3,
        placeholder: "N 50° 12.(A+B)C1 E 008° 34.CBA",
        oninput: withValue((formula) => bench.edit({ formula })),
        onpaste: pasteFormula,
        ...VERBATIM,
      },
      "textarea",
    ),
    marked(bench),
    names.length > 0 &&
      h("div.stack", {}, h("div.variables", {}, variables), h("p.quiet", {}, t("bench.values_hint"))),
    problemText(error, false),
    answer(bench),
    folded(
      t("bench.paste"),
      [],
      field(
        t("bench.paste_label"),
        {
          rows: 2,
          placeholder: "A=3, B = 12",
          oninput: withValue((text) => bench.edit({}, assignmentsIn(text))),
          ...VERBATIM,
        },
        "textarea",
      ),
    ),
    folded(
      t("bench.projection"),
      ["bearing", "distance"],
      input("distance", { placeholder: "A*10" }, "projection.distance_m"),
      input("bearing", { placeholder: "BC" }, "projection.bearing"),
    ),
    folded(
      t("bench.listing"),
      ["posted", "code", "checksum", "within"],
      input("posted"),
      input("code", { placeholder: "GC12AB3" }),
      input("checksum", { type: "number", min: 0 }),
      input("within", { type: "number", min: 0, placeholder: "3219" }, "within_m"),
    ),
  );
}

/**
 * The result and its working, right under what is typed.
 * @param {Bench} bench
 */
function answer(bench) {
  const { typed, result, isWorking, error } = bench.state;
  const { point, missing, search, candidates: found } = result;
  const isHalfProjected = Boolean(typed.bearing.trim()) !== Boolean(typed.distance.trim());
  const waiting = missing?.length ? t("bench.missing", { names: missing.join(", ") }) : t("bench.empty");
  const remaining =
    found &&
    t(found.total > found.items.length ? "bench.first_of" : "bench.total", {
      total: found.total,
      count: found.items.length,
    });
  const start = () => isWorking || bench.work(Infinity);
  return h(
    "div.stack",
    {},
    h(
      "div",
      { role: "status" },
      point && h("p.coordinates", {}, point.dm),
      found && h("p.status", {}, remaining),
      !result.question && !search && !error && h("p.quiet", {}, waiting),
    ),
    isHalfProjected && h("p.notice", {}, t("bench.half_projected")),
    point?.distance_m !== undefined &&
      h(
        "p",
        {},
        t("bench.from_posted", {
          distance: metres(point.distance_m),
          bearing: Math.round(point.bearing ?? 0) % 360,
        }),
      ),
    point && warnings(point),
    point && working(point),
    search &&
      h(
        "div",
        {},
        h(
          "button.primary",
          { onclick: start },
          isWorking ? t("page.loading") : t("bench.search", { count: search.toLocaleString(language) }),
        ),
      ),
  );
}

/**
 * What can be taken away.
 * @param {Bench} bench
 */
function outputs(bench) {
  const { point, candidates: found, posted } = bench.state.result;
  const gpx = h("button", { onclick: () => bench.download() }, t("bench.gpx"));
  if (point) return h("section.panel", {}, pointForms(point, gpx));
  return found?.total
    ? h("section.panel.stack", {}, candidates(found.items, posted), h("div", {}, gpx))
    : null;
}

/** @param {Bench} bench */
function view(bench) {
  return h(
    "div.stack",
    {},
    h("h1", {}, t("nav.coordinates")),
    h("div.pair.bench", { "aria-busy": bench.state.isWorking }, inputs(bench), outputs(bench)),
  );
}
