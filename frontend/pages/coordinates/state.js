/** The workbench's state, which lives in the address's fragment, and how its result follows it. */

/** @import { Point } from "../../api/types.js" */
/** @import { Child } from "../../lib/dom.js" */
import { request } from "../../api/calls.js";
import { saveFile } from "../../lib/files.js";
import { fragment, Page, setFragment } from "../../lib/page.js";
import { combinations, openValues, respelt } from "./values.js";

const FIELDS = ["formula", "posted", "code", "bearing", "distance", "checksum", "within"];
const PAUSE_MS = 200;
/** A larger search waits for its button, so that typing doesn't start one after another. */
const SMALL_SEARCH = 10_000;
export const LARGEST_SEARCH = 1_000_000;

/**
 * @typedef {Point & {variables: Record<string, number>}} Candidate
 *
 * @typedef {object} Found
 * @property {number} total
 * @property {Candidate[]} items
 * @property {Point["warnings"]} warnings
 * @property {string[]} removed_by
 * @property {Point["warnings"][number] | null} first_error
 *
 * @typedef {object} Result
 * @property {Point} [point]
 * @property {Found} [candidates]
 * @property {Point} [posted]
 * @property {string[]} [missing]
 * @property {number} [search] The size of a search that has not been started.
 * @property {string} [text] The formula that places refer to.
 * @property {{path: string, body: object}} [question]
 *
 * @typedef {object} State
 * @property {Record<string, string>} typed
 * @property {Record<string, string>} values
 * @property {string[]} names
 * @property {{taken: string[], ignored: string[]} | null} pasted What the last paste did, until the next edit.
 * @property {Result} result
 * @property {boolean} isWorking
 * @property {unknown} error
 */

/** @extends {Page<State>} */
export class Bench extends Page {
  #edits = 0;

  /** @param {(bench: Bench) => Child} view */
  constructor(view) {
    const given = [...fragment()];
    const typed = Object.fromEntries(FIELDS.map((name) => [name, fragment().get(name) ?? ""]));
    const values = Object.fromEntries(
      given.filter(([name]) => name[0] === "$").map(([name, value]) => [name.slice(1), value]),
    );
    super({ typed, values, names: [], pasted: null, result: {}, isWorking: false, error: null }, (page) =>
      view(/** @type {Bench} */ (page)),
    );
  }

  /**
   * @param {Record<string, string>} typed
   * @param {Record<string, string>} values
   */
  edit(typed, values = {}) {
    this.set({
      typed: { ...this.state.typed, ...typed },
      values: { ...this.state.values, ...values },
      pasted: null,
      isWorking: true,
    });
    const edit = ++this.#edits;
    setTimeout(() => edit === this.#edits && this.work(), PAUSE_MS);
  }

  /** Values belong to their formula, and must not serve the next cache's. */
  forgetValues() {
    this.set({ values: {}, names: [] });
    this.edit({});
  }

  clear() {
    this.forgetValues();
    this.edit(Object.fromEntries(FIELDS.map((name) => [name, ""])));
  }

  /**
   * @param {Record<string, string>} pasted
   * @param {string[]} ignored
   */
  take(pasted, ignored) {
    const { names, values, typed } = this.state;
    const taken = respelt(pasted, [...names, ...Object.keys(values)], typed.formula);
    this.edit({}, taken);
    this.set({ pasted: { taken: Object.keys(taken), ignored } });
  }

  async work(mostCombinations = SMALL_SEARCH) {
    const edit = ++this.#edits;
    const { typed, values } = this.state;
    setFragment({
      ...typed,
      ...Object.fromEntries(Object.entries(values).map(([name, value]) => [`$${name}`, value])),
    });
    this.set({ isWorking: true });
    /** @param {Partial<State>} changes */
    const note = (changes) => edit === this.#edits && this.set(changes);
    try {
      const result = typed.formula.trim() ? await this.#solve(note, mostCombinations) : { missing: [] };
      note({ result, error: null, isWorking: false, ...(typed.formula.trim() ? {} : { names: [] }) });
    } catch (error) {
      note({ result: { text: typed.formula }, error, isWorking: false });
    }
  }

  download() {
    const { question } = this.state.result;
    return this.attempt(async () => {
      if (question)
        saveFile(await request("POST", `${question.path}?format=gpx`, { body: question.body }), "final.gpx");
    });
  }

  /**
   * @param {(changes: Partial<State>) => void} note
   * @param {number} mostCombinations
   * @returns {Promise<Result>}
   */
  async #solve(note, mostCombinations) {
    const { typed, values } = this.state;
    const filled = Object.entries(values).flatMap(([name, text]) =>
      text.trim() ? [[name, text.trim()]] : [],
    );
    const isProjected = typed.bearing.trim() && typed.distance.trim();
    const projection = isProjected ? { bearing: typed.bearing, distance_m: typed.distance } : null;
    const declared = Object.fromEntries(filled.map(([name, text]) => [name, openValues(text) ? 0 : text]));
    /** @type {{names: string[], plain: string | null, warnings: Point["warnings"]}} */
    const { names, plain, warnings } = await request("POST", "/coordinates/variables", {
      body: { formula: typed.formula, variables: declared, projection },
    });
    note({ names });
    const missing = names.filter((name) => !Object.hasOwn(declared, name));
    if (missing.length) return { missing };

    const options = { posted: typed.posted, code: typed.code.trim() || null };
    const used = filled.filter(([name]) => names.includes(name));
    const variables = Object.fromEntries(used.filter(([, text]) => !openValues(text)));
    const open = used.flatMap(([name, text]) => {
      const choices = openValues(text);
      return choices ? [/** @type {const} */ ([name, choices])] : [];
    });
    const body = { formula: plain ?? typed.formula, variables, projection, ...options };
    /**
     * A plain coordinate is projected from its canonical form, which has neither its doubts nor its places.
     * @param {{path: string, body: object}} question
     */
    async function ask(question) {
      const answer = await request("POST", question.path, question);
      if (!plain || !projection) return answer;
      /** @type {Point["warnings"]} */
      const later = answer.warnings;
      const unplaced = later.map((notice) => ({ ...notice, start: null, end: null }));
      return { ...answer, warnings: [...warnings, ...unplaced] };
    }
    if (!open.length) {
      const question =
        plain && !projection
          ? { path: "/coordinates/parse", body: { text: typed.formula, ...options } }
          : { path: "/coordinates", body };
      return { question, point: await ask(question), text: typed.formula };
    }
    const search = combinations(open.map(([, choices]) => choices));
    if (search > Math.min(mostCombinations, LARGEST_SEARCH)) return { search };
    /** @param {string} text */
    const number = (text) => (text.trim() ? Number(text) : null);
    const filters = { checksum: number(typed.checksum), within_m: number(typed.within) };
    const question = {
      path: "/coordinates/candidates",
      body: { ...body, unknowns: Object.fromEntries(open), ...filters },
    };
    const candidates = await ask(question);
    const posted =
      typed.posted.trim() && (await request("POST", "/coordinates/parse", { body: { text: typed.posted } }));
    return { question, candidates, posted: posted || undefined, text: typed.formula };
  }
}
