/** What can be done with any saved game: share, export, rename and delete it. */

/** @import { HeldGame } from "../../api/seats.js" */
/** @import { Page } from "../../lib/page.js" */
import { API, request } from "../../api/calls.js";
import { SIDES } from "../../gyges/notation.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { queryString } from "../../lib/page.js";
import { ask } from "../dialog.js";
import { copyable, field, form, tick } from "../forms.js";
import { removal } from "../removal.js";
import { gameName } from "./wording.js";

/**
 * @param {Page<any>} page
 * @param {HeldGame} game
 * @param {{version: number | null, side?: string}} shown What the board shows, for its picture.
 * @param {Record<string, number | null>} place What a shared link keeps.
 */
export function about(page, game, shown, place = {}) {
  const path = `/games/${game.id}`;
  const token = game.tokens.creator;
  const isShared =
    game.moves?.length > 1 &&
    SIDES.some((side) => game.seats[side].type === "human" && game.tokens[side] !== token);
  /** @param {object} body */
  const change = (body) =>
    page.attempt(async () => {
      const { title, visibility } = await request("PATCH", path, { body, token });
      page.set({ game: { ...page.state.game, title, visibility } });
    });
  /** @param {string} address @param {string} text @param {string} name */
  const download = (address, text, name = "") =>
    h("a.button", { href: API + path + address, download: name }, text);

  const sharing = h(
    "details.panel",
    {},
    h("summary", {}, t("about.label")),
    h(
      "div.stack",
      {},
      copyable(t(place.review ? "about.review" : "about.watch"), game.url + queryString(place)),
      h(
        "div.row",
        {},
        download("/export", t("about.json")),
        game.kind === "gyges" && download("/export?format=text", t("about.text")),
        download(`/board.svg${queryString(shown)}`, t("about.picture"), `ringside-${game.id}.svg`),
      ),
      token && [
        form(
          "inline",
          ({ title }) => change({ title: title.trim() || null }),
          field(t("about.title"), { name: "title", maxlength: 80, value: game.title }),
          h("button", {}, t("about.rename")),
        ),
        tick(t("about.unlisted"), game.visibility === "unlisted", (on) =>
          change({ visibility: on ? "unlisted" : "public" }),
        ),
        !isShared &&
          h("div", {}, h("button.danger", { onclick: () => deleteGame(page, game) }, t("about.delete"))),
      ],
    ),
  );
  return [sharing, removal(page, path, gameName(game), () => location.assign("/games"))];
}

/**
 * @param {Page<any>} page
 * @param {HeldGame} game
 */
export async function deleteGame(page, game) {
  if (!(await ask(t("about.delete_question"), t("about.delete")))) return;
  await page.attempt(async () => {
    await request("DELETE", `/games/${game.id}`, { token: game.tokens.creator });
    location.assign("/games");
  });
}
