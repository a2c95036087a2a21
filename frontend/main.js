/** Starts the page that the address names. Each page's module exports `open`. */

import { Problem } from "./api/calls.js";
import { h } from "./lib/dom.js";
import { loadLanguage, t } from "./lib/i18n.js";
import { draw, setTitle } from "./lib/page.js";
import { problemText } from "./parts/problem.js";
import { openShell } from "./parts/shell.js";

/** @type {Record<string, () => Promise<{open: (id: string) => Promise<void>}>>} */
const PAGES = {
  "/": () => import("./pages/home.js"),
  "/games": () => import("./pages/game-list.js"),
  "/games/": () => import("./pages/saved-game.js"),
  "/race": () => import("./pages/race/page.js"),
  "/analysis": () => import("./pages/analysis/page.js"),
  "/learn": () => import("./pages/learn.js"),
  "/drills": () => import("./pages/drills/page.js"),
  "/coordinates": () => import("./pages/coordinates/page.js"),
  "/caches/new": () => import("./pages/caches/designer.js"),
  "/caches/": () => import("./pages/caches/page.js"),
  "/rules": () => import("./pages/rules.js"),
  "/import": () => import("./pages/import.js"),
  "/about": () => import("./pages/site.js"),
};

/** @param {unknown} error */
function failure(error) {
  return h(
    "div.narrow.stack",
    { key: "failure" },
    h("h1", {}, t("page.failed")),
    problemText(error),
    h(
      "p.row",
      {},
      h("button.primary", { onclick: () => location.reload() }, t("page.retry")),
      h("a.button", { href: "/" }, t("page.home")),
    ),
  );
}

await loadLanguage();
openShell();
draw(h("p.loading", { key: "loading" }, t("page.loading")));
try {
  const path = location.pathname.replace(/(?<=.)\/$/, "");
  const idStart = path.lastIndexOf("/") + 1;
  const load = PAGES[path] ?? (idStart > 1 && PAGES[path.slice(0, idStart)]);
  if (!load) throw new Problem({ code: "not_found" });
  await (await load()).open(path.slice(idStart));
} catch (error) {
  setTitle(t("page.failed"));
  draw(failure(error));
  addEventListener("online", () => location.reload());
}
document.querySelector("main")?.removeAttribute("aria-busy");
