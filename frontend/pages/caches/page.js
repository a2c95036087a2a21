/** A cache's page: the puzzle, its board for printing, and the checker. */

import { API, request } from "../../api/calls.js";
/** @import { Cache, Race } from "../../api/types.js" */
import { colourOf } from "../../board/ring.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { fragment, Page, setTitle } from "../../lib/page.js";
import { checker } from "../../parts/caches/checker.js";
import { formulaText } from "../../parts/caches/point.js";
import { problemText } from "../../parts/problem.js";
import { removal } from "../../parts/removal.js";
import { ownedCaches, privateAddress } from "./tokens.js";

/** @param {string} id */
export async function open(id) {
  /** @type {Cache} */
  const cache = await request("GET", `/caches/${id}`);
  if (id === "classic") cache.title = t("race.classic");
  setTitle(cache.title);
  const token = fragment().get("token");
  if (token) return (await import("./owner.js")).openOwned(cache, token);
  new Page({ error: null }, (page) => view(page, cache));
}

/**
 * @param {Page<any>} page
 * @param {Cache} cache
 */
function view(page, { id, title, code, posted, race, formula }) {
  if (page.state.isRemoved)
    return h(
      "div.narrow.stack",
      {},
      h("h1", {}, title),
      h("p.right", { role: "status" }, t("admin.removed")),
    );
  const owned = ownedCaches()[id];
  return h(
    "div.narrow.stack",
    {},
    h("h1", {}, title),
    (code || posted) &&
      h("p.quiet", {}, [code, posted && `${t("bench.posted")}: ${posted}`].filter(Boolean).join(" · ")),
    race && puzzle(id, race, formula ?? ""),
    h("div.stack.unprinted", {}, checker(page, id)),
    h(
      "div.row.unprinted",
      {},
      race && h("button", { onclick: () => print() }, t("cache.print")),
      // For anyone else's cache, that would spoil it.
      id === "classic" && h("a.button", { href: "/race#play" }, t("home.watch")),
      owned && h("a.button", { href: privateAddress(id, owned.token) }, t("cache.manage")),
      id !== "classic" && removal(page, `/caches/${id}`, title, () => page.set({ isRemoved: true })),
    ),
    problemText(page.state.error),
  );
}

/**
 * @param {string} id
 * @param {Race} race
 * @param {string} formula
 */
function puzzle(id, { size, steps, starts }, formula) {
  const pieces = steps.map((step, index) =>
    h(
      "li",
      {},
      h(`span.chip.${colourOf(`x${index + 1}`)}`, {}, `x${index + 1}`),
      " ",
      t("cache.piece", { start: starts[index], step }),
    ),
  );
  const rules = [...t("rules.race.text").split("\n"), t("cache.values")];
  return h(
    "div.stack",
    {},
    h("p", {}, t("cache.ring", { size, last: size - 1 })),
    h("ul.fields.roster", {}, pieces),
    rules.map((text) => h("p", {}, text)),
    h("div.panel", {}, formulaText(formula)),
    h("img.sheet", {
      src: `${API}/caches/${id}/board.svg`,
      alt: t("cache.board_alt", { size }),
      width: 700,
      height: 760,
    }),
  );
}
