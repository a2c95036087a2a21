/** Starting a game of Gygès with one click. The options fold away, and the last ones are remembered. */

/** @import { Page } from "../../lib/page.js" */
import { create } from "../../api/creating.js";
import { ownToken } from "../../api/seats.js";
import { opponent, SIDES } from "../../gyges/notation.js";
import { h } from "../../lib/dom.js";
import { duration, t } from "../../lib/i18n.js";
import { carryTo, recall, remember } from "../../lib/memory.js";
import { withKey } from "../dialog.js";
import { choice, field, tick, withValue } from "../forms.js";
import { ruleChoices } from "../games/wording.js";

const CLOCKS = [15, 30, 60, 180, 600, 86400, 259200];
const USUAL = { side: "south", rule: "squares", clock: "", chances: "3", unlisted: false, level: "1" };

/** Drawn once, so that a second press after a lost answer asks for the same game. */
const RANDOM_SIDE = SIDES[Math.floor(Math.random() * 2)];

let title = "";
let isStarting = false;

/** The options that this user chose last. */
export function usualOptions() {
  return { ...USUAL, ...recall("options", {}) };
}

function ownName() {
  return recall("name", "").trim() || null;
}

/**
 * Create a game, once however often it is asked for, and go to it.
 * @param {Page<any>} page
 * @param {object} details
 */
export async function startGame(page, details) {
  if (isStarting) return;
  const visibility = usualOptions().unlisted ? "unlisted" : "public";
  const body = { kind: "gyges", name: ownName(), visibility, ...details };
  isStarting = true;
  await page.attempt(async () => {
    const game = await withKey(() => create("/games", { body, token: ownToken() }));
    carryTo(`/games/${game.id}`);
  });
  isStarting = !page.state.error;
  page.set({});
}

/**
 * @param {Page<any>} page
 * @param {{position: string, rule: string}} [from] Skips set-up.
 */
export function starter(page, from) {
  const wishes = usualOptions();
  /** @param {string} name */
  const keep = (name) => (/** @type {unknown} */ value) => {
    remember("options", { ...wishes, [name]: value });
    page.set({});
  };

  /** @param {string} other Who takes the other seat. */
  const starting = (other) => ({ onclick: () => start(other), "aria-disabled": isStarting });
  /** @param {string} other */
  const start = (other) => {
    const side = SIDES.find((name) => name === wishes.side) ?? RANDOM_SIDE;
    startGame(page, {
      title: title.trim() || null,
      name: other === "me" ? null : ownName(),
      seats: { [side]: "me", [opponent(side)]: other },
      position: from?.position,
      options: {
        no_repeat: from?.rule ?? wishes.rule,
        second_chances: Number(wishes.chances),
        seconds_per_move: Number(wishes.clock) || null,
      },
    });
  };

  const sides = { south: t("options.south"), north: t("options.north"), random: t("options.random") };
  const clocks = [
    ["", t("options.no_clock")],
    ...CLOCKS.map((seconds) => [String(seconds), duration(seconds)]),
  ];
  const chances = [..."01359"].map((count) => [count, count]);
  return h(
    "div.stack",
    {},
    h(
      "div.inline",
      {},
      choice(
        t("bot.level"),
        [..."12345"].map((level) => [level, t(`bot.level.${level}`)]),
        wishes.level,
        keep("level"),
      ),
      h("button.primary", starting(`bot:${wishes.level}`), t("start.bot")),
    ),
    h(
      "div.row",
      {},
      h("button", starting("invite"), t("start.invite")),
      h("button", starting("me"), t("start.here")),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("options.label")),
      h(
        "div.fields",
        {},
        nameField(),
        field(t("about.title"), { maxlength: 80, oninput: withValue((text) => (title = text)) }),
        choice(t("options.side"), sides, wishes.side, keep("side")),
        choice(t("options.clock"), clocks, wishes.clock, keep("clock")),
        !from && choice(t("options.rule"), ruleChoices(), wishes.rule, keep("rule")),
        choice(t("options.second_chances"), chances, wishes.chances, keep("chances")),
        tick(t("about.unlisted"), wishes.unlisted, keep("unlisted")),
      ),
    ),
  );
}

export function nameField() {
  return field(t("options.name"), {
    maxlength: 40,
    autocomplete: "nickname",
    value: recall("name", ""),
    oninput: withValue((name) => remember("name", name)),
  });
}
