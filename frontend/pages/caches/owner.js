/** What a cache's private link opens: the listing, the statistics, edits and deletion. */

/** @import { Cache, Point } from "../../api/types.js" */
import { API, Problem, request } from "../../api/calls.js";
import { h } from "../../lib/dom.js";
import { asPng, saveFile } from "../../lib/files.js";
import { LANGUAGES, language, t } from "../../lib/i18n.js";
import { Page } from "../../lib/page.js";
import { warnings } from "../../parts/caches/point.js";
import { ask } from "../../parts/dialog.js";
import { choice, copyable, field, form, VERBATIM } from "../../parts/forms.js";
import { problemText } from "../../parts/problem.js";
import { detailFields, detailsOf } from "./details.js";
import { keepCache, ownedCaches } from "./tokens.js";

/** @type {Record<string, string>} */
const LABELS = {
  title: "about.title",
  code: "bench.code",
  tolerance_m: "cache.tolerance",
  message: "cache.message",
  posted: "bench.posted",
  formula: "race.formula",
  answer: "cache.place",
};

/**
 * @typedef {{answer: string, count: number}} WrongAnswer
 * @typedef {{tries: number, correct: number, wrong: number, wrong_answers: WrongAnswer[], answer: string, message: string | null}} Statistics
 *
 * @typedef {object} State
 * @property {Cache} cache
 * @property {string} token
 * @property {Statistics} statistics
 * @property {string} lang
 * @property {string} listing
 * @property {Point["warnings"] | null} saved The warnings of an edit that has just been saved.
 * @property {Record<string, string>} base The fields at the revision that is being edited.
 * @property {Record<string, string>} edits What has been typed and not saved, by field.
 * @property {boolean} isSaving
 * @property {string[][] | null} overtaken The fields and values of an edit elsewhere, which stopped this one.
 * @property {unknown} error
 */

/**
 * @param {Cache} cache
 * @param {string} token
 */
export async function openOwned(cache, token) {
  const loaded = await load(cache.id, token, language);
  // Whoever came by the link from elsewhere has evidently kept it.
  keepCache(cache.id, {
    isSaved: !ownedCaches()[cache.id],
    ...ownedCaches()[cache.id],
    token,
    title: cache.title,
  });
  const base = stored({ cache, ...loaded });
  const unedited = { base, edits: {}, isSaving: false, saved: null, overtaken: null, error: null };
  new Page(/** @type {State} */ ({ cache, token, ...loaded, ...unedited }), view);
}

/**
 * @param {string} id
 * @param {string} token
 * @param {string} lang
 */
async function load(id, token, lang) {
  const [statistics, listing] = await Promise.all([
    request("GET", `/caches/${id}/stats`, { token }),
    request("GET", `/caches/${id}/listing?lang=${lang}`),
  ]);
  return { statistics, lang, listing: await listing.text() };
}

/**
 * @param {Page<State>} page
 * @param {string} lang
 */
function refresh(page, lang = page.state.lang) {
  return page.attempt(async () => page.set(await load(page.state.cache.id, page.state.token, lang)));
}

/** @param {Page<State>} page */
function view(page) {
  const { cache, token, error } = page.state;
  const isSaved = ownedCaches()[cache.id]?.isSaved;
  const link = `${cache.url}#token=${token}`;
  function confirm() {
    keepCache(cache.id, { token, title: cache.title, isSaved: true });
    page.set({});
  }
  const keeping = form(
    "panel.stack",
    confirm,
    h("h2", {}, t("owner.link")),
    h("p", { class: !isSaved && "notice" }, t("owner.link_text")),
    copyable(t("devices.link"), link),
    h(
      "div",
      {},
      h(
        "button",
        {
          type: "button",
          onclick: () => saveFile(new Blob([`${cache.title}\n${link}\n`]), `ringside-${cache.id}.txt`),
        },
        t("owner.link_file"),
      ),
    ),
    !isSaved &&
      h(
        "div.stack",
        {},
        h("label.tick", {}, h("input", { type: "checkbox", required: true }), t("owner.link_saved")),
        h("div", {}, h("button.primary", {}, t("cache.continue"))),
      ),
  );
  return h(
    "div.narrow.stack",
    {},
    h("h1", {}, cache.title),
    problemText(error),
    isSaved && h("div.stack", {}, publishing(page), tries(page), editing(page)),
    keeping,
  );
}

/** @param {Page<State>} page */
function publishing(page) {
  const { cache, lang, listing } = page.state;
  const board = `${API}/caches/${cache.id}/board.svg`;
  const png = () => page.attempt(async () => saveFile(await asPng(board, 1400, 1520), "board.png"));
  return h(
    "section.panel.stack",
    {},
    h("h2", {}, t("owner.publishing")),
    copyable(t("owner.address"), cache.url),
    choice(t("owner.language"), LANGUAGES, lang, (chosen) => refresh(page, chosen)),
    copyable(t("owner.listing"), listing, "textarea"),
    h(
      "div.row",
      {},
      h("a.button", { href: `/caches/${cache.id}` }, t("owner.public_page")),
      cache.race && [
        h("button", { onclick: png }, t("owner.png")),
        h("a.button", { href: board, download: "board.svg" }, t("owner.svg")),
      ],
    ),
  );
}

/** @param {Page<State>} page */
function tries(page) {
  const { tries: count, correct, wrong, wrong_answers } = page.state.statistics;
  return h(
    "section.panel.stack",
    {},
    h(
      "div.row.spread",
      {},
      h("h2", {}, t("owner.statistics")),
      h("button", { onclick: () => refresh(page) }, t("owner.refresh")),
    ),
    h("p", { role: "status" }, count ? t("owner.tries", { count, correct, wrong }) : t("owner.no_tries")),
    wrong > 0 &&
      h(
        "ul.formula",
        { "aria-label": t("owner.commonest") },
        wrong_answers.map(({ answer, count: times }) => h("li", {}, `${answer} × ${times}`)),
      ),
  );
}

/**
 * What the server has, by the names of the form's fields.
 * @param {Pick<State, "cache" | "statistics">} state
 * @returns {Record<string, string>}
 */
function stored({ cache, statistics }) {
  return {
    title: cache.title,
    code: cache.code ?? "",
    tolerance_m: String(cache.tolerance_m),
    message: statistics.message ?? "",
    posted: cache.posted ?? "",
    ...(cache.formula ? { formula: cache.formula } : { answer: statistics.answer }),
  };
}

/**
 * @param {Page<State>} page
 * @param {Record<string, string>} typed
 */
async function save(page, typed) {
  const { cache, token, lang, base, edits, isSaving } = page.state;
  if (isSaving) return;
  const path = `/caches/${cache.id}`;
  const puzzle = cache.formula ? "formula" : "answer";
  const body = {
    ...detailsOf(typed),
    posted: typed.posted,
    // An answer that is sent again would be rounded to the form in which it is shown.
    ...(typed[puzzle] === base[puzzle] ? {} : { [puzzle]: typed[puzzle] }),
    revision: cache.revision,
  };
  page.set({ saved: null, overtaken: null, isSaving: true });
  await page.attempt(async () => {
    try {
      const edited = await request("PATCH", path, { body, token });
      keepCache(cache.id, { token, title: edited.title, isSaved: true });
      const fresh = { cache: edited, ...(await load(cache.id, token, lang)) };
      const typedSince = Object.entries(page.state.edits).filter(([name, text]) => text !== edits[name]);
      page.set({
        ...fresh,
        base: stored(fresh),
        saved: edited.warnings,
        edits: Object.fromEntries(typedSince),
      });
    } catch (error) {
      if (!(error instanceof Problem && error.code === "stale_revision")) throw error;
      const fresh = { cache: await request("GET", path), ...(await load(cache.id, token, lang)) };
      const overtaken = Object.entries(stored(fresh)).filter(([name, text]) => text !== base[name]);
      page.set({ ...fresh, base: stored(fresh), overtaken });
    }
  });
  page.set({ isSaving: false });
}

/** @param {string[][]} changes */
function conflict(changes) {
  return h(
    "div.notice.stack",
    { role: "alert", created: (/** @type {Element} */ node) => node.scrollIntoView({ block: "center" }) },
    h("p", {}, t("owner.overtaken"), " ", changes.length > 0 && t("owner.now")),
    changes.map(([name, text]) => h("p", {}, h("strong", {}, t(LABELS[name]), ": "), text || "–")),
    h("p", {}, t("owner.save_again")),
  );
}

/** @param {Page<State>} page */
function editing(page) {
  const { cache, token, statistics, base, edits, saved, overtaken } = page.state;
  const path = `/caches/${cache.id}`;
  const name = cache.formula ? "formula" : "answer";
  const shown = { ...base, ...edits };
  /** @param {Event} event */
  function keep({ target }) {
    const input = /** @type {HTMLInputElement} */ (target);
    page.set({ edits: { ...page.state.edits, [input.name]: input.value } });
  }
  const remove = async () =>
    (await ask(t("owner.delete_question"), t("owner.delete"))) &&
    page.attempt(async () => {
      await request("DELETE", path, { token });
      keepCache(cache.id, undefined);
      location.assign("/caches/new");
    });
  return h(
    "details.panel",
    { oninput: keep },
    h("summary", {}, t("owner.edit")),
    form(
      "stack",
      (typed) => save(page, typed),
      detailFields(shown),
      field(t("bench.posted"), { name: "posted", value: shown.posted, ...VERBATIM }),
      field(t(LABELS[name]), { name, value: shown[name], required: true, rows: 2, ...VERBATIM }, "textarea"),
      h("p.quiet", {}, t("owner.answer", { answer: statistics.answer })),
      h(
        "div.stack",
        { role: "status" },
        saved && [
          h("p.right", {}, t("owner.saved")),
          warnings({ warnings: saved }, { formula: cache.formula }),
        ],
      ),
      overtaken && conflict(overtaken),
      h(
        "div.row.spread",
        {},
        h("button.primary", {}, t("owner.save")),
        h("button.danger", { type: "button", onclick: remove }, t("owner.delete")),
      ),
    ),
  );
}
