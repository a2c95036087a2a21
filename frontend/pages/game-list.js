/** All games: search, filters and pages. */

import { findGames } from "../api/seats.js";
/** @import { HeldGame } from "../api/seats.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { Page, setAddress, setTitle } from "../lib/page.js";
import { choice, field, tick, withValue } from "../parts/forms.js";
import { cards } from "../parts/games/cards.js";
import { problemText } from "../parts/problem.js";

const PAGE_SIZE = 24;
const FILTERS = ["q", "kind", "status", "mine", "my_turn"];

/** @typedef {{filters: Record<string, string>, games: HeldGame[] | null, next: string | null, error: unknown}} State */

export async function open() {
  setTitle(t("nav.games"));
  const query = new URLSearchParams(location.search);
  const filters = Object.fromEntries(FILTERS.map((name) => [name, query.get(name) ?? ""]));
  const page = new Page(/** @type {State} */ ({ filters, games: null, next: null, error: null }), view);
  addEventListener("online", () => page.state.error && load(page, null));
  await load(page, null);
}

/**
 * @param {Page<State>} page
 * @param {string | null} cursor
 */
function load(page, cursor) {
  const { filters } = page.state;
  return page.attempt(async () => {
    const { items, next } = await findGames({ ...filters, cursor, limit: PAGE_SIZE });
    if (filters !== page.state.filters) return;
    const games = new Map([...((cursor && page.state.games) || []), ...items].map((game) => [game.id, game]));
    page.set({ games: [...games.values()], next });
  });
}

/** @param {Page<State>} page */
function view(page) {
  const { filters, games, next, error } = page.state;
  /** @param {string} name */
  const filter = (name) => (/** @type {string | boolean} */ value) => {
    const changed = { ...page.state.filters, [name]: String(value || "") };
    page.set({ filters: changed, next: null });
    setAddress(changed);
    setTimeout(() => changed === page.state.filters && load(page, null), name === "q" ? 200 : 0);
  };
  /** @param {string} name @param {string[]} values */
  const select = (name, values) =>
    choice(
      t(`games.${name}`),
      [["", t("games.any")], ...values.map((value) => [value, t(`${name}.${value}`)])],
      filters[name],
      filter(name),
    );

  return h(
    "div.stack",
    {},
    h(
      "div.row.spread",
      {},
      h("h1", {}, t("nav.games")),
      h("a.button", { href: "/import" }, t("import.title")),
    ),
    h(
      "div.filters",
      { role: "search" },
      field(t("games.search"), { type: "search", value: filters.q, oninput: withValue(filter("q")) }),
      select("kind", ["gyges", "race"]),
      select("status", ["setup", "playing", "second_chance", "finished"]),
      tick(t("games.mine"), Boolean(filters.mine), filter("mine")),
      tick(t("games.my_turn"), Boolean(filters.my_turn), filter("my_turn")),
    ),
    problemText(error),
    Boolean(error) && h("div", {}, h("button", { onclick: () => load(page, null) }, t("page.retry"))),
    games?.length
      ? cards(games)
      : !error && h("p.quiet", { role: "status" }, t(games ? "games.none" : "page.loading")),
    next && h("div", {}, h("button", { onclick: () => load(page, next) }, t("games.more"))),
  );
}
