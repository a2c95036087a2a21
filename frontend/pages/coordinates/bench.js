/** The workbench's state, which lives in the address's fragment, and how its result follows it. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Point } from "../../lib/types.js" */
import { request } from "../../lib/api.js";
import { saveFile } from "../../lib/files.js";
import { fragment, Page, setFragment } from "../../lib/page.js";
import { combinations, openValues } from "./values.js";

const FIELDS = ["formula", "posted", "code", "bearing", "distance", "checksum", "within"];
const PAUSE_MS = 200;
/** A larger search waits for its button, so that typing doesn't start one after another. */
const SMALL_SEARCH = 10_000;

/**
 * @typedef {Point & {variables: Record<string, number>}} Candidate
 *
 * @typedef {object} Result
 * @property {Point} [point]
 * @property {{total: number, items: Candidate[]}} [candidates]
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
    super({ typed, values, names: [], result: {}, isWorking: false, error: null }, (page) =>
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
      isWorking: true,
    });
    const edit = ++this.#edits;
    setTimeout(() => edit === this.#edits && this.work(), PAUSE_MS);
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
    /** @type {{names: string[], plain: string | null}} */
    const { names, plain } = await request("POST", "/coordinates/variables", {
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
    if (!open.length) {
      const question =
        plain && !projection
          ? { path: "/coordinates/parse", body: { text: typed.formula, ...options } }
          : { path: "/coordinates", body };
      return {
        question,
        point: await request("POST", question.path, question),
        text: plain && projection ? plain : typed.formula,
      };
    }
    const search = combinations(open.map(([, choices]) => choices));
    if (search > mostCombinations) return { search };
    /** @param {string} text */
    const number = (text) => (text.trim() ? Number(text) : null);
    const filters = {
      checksum: number(typed.checksum),
      within_m: typed.posted.trim() ? number(typed.within) : null,
    };
    const question = {
      path: "/coordinates/candidates",
      body: { ...body, unknowns: Object.fromEntries(open), ...filters },
    };
    const candidates = await request("POST", question.path, question);
    const posted =
      typed.posted.trim() && (await request("POST", "/coordinates/parse", { body: { text: typed.posted } }));
    return { question, candidates, posted: posted || undefined };
  }
}
