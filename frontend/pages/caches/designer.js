/** Making a cache: a designed race, the owner's own formula, or a plain answer. */

import { request } from "../../api/calls.js";
/** @import { Point, Race } from "../../api/types.js" */
import { MOST_SQUARES_DRAWN, ring } from "../../board/ring.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { Page, setTitle } from "../../lib/page.js";
import { formulaText, warnings } from "../../parts/caches/point.js";
import { raceFields, raceWishes } from "../../parts/caches/race-fields.js";
import { choice, field, form, VERBATIM } from "../../parts/forms.js";
import { problemText } from "../../parts/problem.js";
import { detailFields, detailsOf } from "./details.js";
import { abandon, publicationOf, publish, unconfirmed } from "./publishing.js";
import { ownedCaches, privateAddress } from "./tokens.js";

const WAYS = ["designed", "formula", "answer"];
/** With fewer, the formula alone leaves so few places that they can be tried one by one. */
const ENOUGH_PIECES = 5;

/**
 * @typedef {object} Draft
 * @property {{race?: Partial<Race>, formula?: string, answer?: string, posted: string}} puzzle
 * @property {string} target
 * @property {Point["warnings"]} warnings
 * @property {number} [turns]
 * @property {number} [seed]
 *
 * @typedef {{way: string, draft: Draft | null, seed?: number, details?: Record<string, string>, isWorking: boolean, error: unknown}} State
 */

export async function open() {
  setTitle(t("cache.new"));
  new Page(/** @type {State} */ ({ way: "designed", draft: null, isWorking: false, error: null }), view);
}

/**
 * @param {string} way
 * @param {Record<string, string>} typed
 * @param {number | undefined} seed
 * @returns {Promise<Draft>}
 */
async function drafted(way, typed, seed) {
  const { place, posted, formula } = typed;
  if (way === "answer") {
    const point = await request("POST", "/coordinates/parse", { body: { text: place, posted } });
    return { puzzle: { answer: place, posted }, target: point.dm, warnings: point.warnings };
  }
  const race = raceWishes(typed);
  if (way === "formula") {
    const point = await request("POST", "/coordinates", { body: { formula, race, posted } });
    return { puzzle: { race, formula, posted }, target: point.dm, warnings: point.warnings };
  }
  const body = { target: place, posted, race, seed, pieces: Number(typed.pieces) || undefined };
  const design = await request("POST", "/caches/design", { body });
  return { ...design, puzzle: { race: design.race, formula: design.formula, posted } };
}

/**
 * @param {Page<State>} page
 * @param {() => Promise<void>} work
 */
async function busily(page, work) {
  if (page.state.isWorking) return;
  page.set({ isWorking: true });
  await page.attempt(work);
  page.set({ isWorking: false });
}

/** @param {Page<State>} page */
function view(page) {
  const { way, draft, error } = page.state;
  const ways = WAYS.map((name) => [name, t(`cache.way.${name}`)]);
  const pieces = field(t("cache.pieces"), {
    name: "pieces",
    type: "number",
    min: 2,
    max: 64,
    placeholder: "6",
  });
  const puzzle = form(
    "panel.stack",
    (typed) =>
      busily(page, async () => {
        // Correcting a field keeps the race. Only asking for another changes it.
        const made = await drafted(way, typed, draft ? undefined : page.state.seed);
        page.set({ draft: made, seed: made.seed });
      }),
    choice(t("cache.way"), ways, way, (chosen) => page.set({ way: chosen, error: null })),
    way !== "formula" &&
      field(t("cache.place"), {
        name: "place",
        required: true,
        placeholder: "N 60° 10.170 E 024° 57.132",
        ...VERBATIM,
      }),
    field(t("bench.posted"), { name: "posted", ...VERBATIM }),
    way === "designed" &&
      h(
        "details",
        {},
        h("summary", {}, t("cache.board")),
        h("div.fields", {}, pieces, raceFields({}, false)),
      ),
    way === "formula" &&
      h(
        "div.stack",
        {},
        raceFields({}, true),
        field(t("race.formula"), { name: "formula", rows: 3, required: true, ...VERBATIM }, "textarea"),
      ),
    !draft && problemText(error),
    h(
      "div",
      {},
      h(
        "button",
        { class: !draft && "primary" },
        t(way === "designed" ? (draft ? "cache.another" : "cache.design") : "cache.continue"),
      ),
    ),
  );
  // What is published is always what the form says now.
  puzzle.props.oninput = () => page.state.draft && page.set({ draft: null });
  const own = Object.entries(ownedCaches()).map(([id, { token, title }]) =>
    h("li", {}, h("a", { href: privateAddress(id, token) }, title)),
  );
  return h(
    "div.stack",
    {},
    h("h1", {}, t("cache.new")),
    h("p", {}, t("cache.candour")),
    h("div.stack", {}, !draft && unconfirmed().map((publication) => reminder(page, publication))),
    h("div.pair", {}, puzzle, draft && publishing(page, draft)),
    own.length > 0 && h("section.stack", {}, h("h2", {}, t("cache.yours")), h("ul.stack", {}, own)),
  );
}

/**
 * @param {Page<State>} page
 * @param {import("./publishing.js").Publication} publication
 */
function reminder(page, publication) {
  function forget() {
    abandon(publication);
    page.set({});
  }
  return h(
    "div.notice.stack",
    {},
    h("p", {}, t("cache.unconfirmed", { title: publication.body.title })),
    h(
      "div.row",
      {},
      h("button.primary", { onclick: () => busily(page, () => publish(publication)) }, t("cache.finish")),
      h("button", { onclick: forget }, t("cache.abandon")),
    ),
  );
}

/**
 * @param {Page<State>} page
 * @param {Draft} draft
 */
function publishing(page, draft) {
  const { race, formula } = draft.puzzle;
  /** @param {Event} event */
  function keep({ target }) {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    page.set({ details: { ...page.state.details, [name]: value } });
  }
  const { size = 0, steps = [], starts = [] } = draft.turns ? (race ?? {}) : {};
  const travelled = Object.fromEntries(starts.map((start, index) => [`x${index + 1}`, start]));
  return form(
    "panel.stack",
    (typed) => busily(page, () => publish(publicationOf({ ...draft.puzzle, ...detailsOf(typed) }))),
    draft.turns &&
      h(
        "div.offer",
        {},
        size <= MOST_SQUARES_DRAWN && ring({ size, travelled }),
        h(
          "p",
          { role: "status" },
          t("race.summary", { size, steps: steps.join(", ") }),
          " · ",
          t("cache.turns", { turns: draft.turns }),
        ),
      ),
    formula && formulaText(formula),
    h("p.coordinates", {}, draft.target),
    warnings(draft, draft.turns ? undefined : draft.puzzle),
    draft.turns && steps.length < ENOUGH_PIECES && h("p.notice", {}, t("cache.few_pieces")),
    h("div.stack", { oninput: keep }, detailFields(page.state.details ?? {})),
    problemText(page.state.error),
    h("div", {}, h("button.primary", { "aria-disabled": page.state.isWorking }, t("cache.publish"))),
  );
}
