/** Games, moves and results in words. */

import { isSetup, partsOf, SIDES } from "../../gyges/notation.js";
/** @import { Game, Options, Result, Seat, Side } from "../../api/types.js" */
import { duration, hasText, t } from "../../lib/i18n.js";

/**
 * @param {Side} side
 * @param {Seat} seat
 */
export function playerName(side, seat) {
  return (seat.level && t("bot.name", { level: seat.level })) || seat.name || t(`side.${side}`);
}

/**
 * Nothing, if neither has a name of their own.
 * @param {Game} game
 */
export function playersOf({ seats }) {
  const isNamed =
    seats.south.level || seats.north.level || (seats.south.name ?? null) !== (seats.north.name ?? null);
  return isNamed && SIDES.map((side) => playerName(side, seats[side])).join(" – ");
}

/** @param {Game} game */
export function gameName(game) {
  return game.title || (game.kind === "gyges" && playersOf(game)) || t(`kind.${game.kind}`);
}

/** @param {Result} result */
export function resultText({ winner, reason }) {
  const loser = t(winner === "south" ? "side.north" : "side.south");
  const why = hasText(`reason.${reason}`) ? t(`reason.${reason}`, { loser }) : "";
  if (reason === "never_ends") return why;
  const who = winner && hasText(`side.${winner}`) ? t(`side.${winner}`) : winner;
  return `${who ? t("result.win", { who }) : t("result.draw")} ${why}`;
}

/**
 * @param {Side} side
 * @param {string} move
 */
export function moveText(side, move) {
  const who = t(`side.${side}`);
  if (isSetup(move)) return t("said.setup", { who, order: [...move].join(" ") });
  const { start, end, drop } = partsOf(move);
  if (drop) return t("said.replace", { who, start, end, drop });
  return end === "goal" ? t("said.goal", { who, start }) : t("said.move", { who, start, end });
}

/** @param {Options} options */
export function optionTexts({ no_repeat, seconds_per_move, second_chances, second_chance_seconds }) {
  return [
    t(`no_repeat.${no_repeat}`),
    seconds_per_move ? t("options.per_move", { time: duration(seconds_per_move) }) : t("options.no_clock"),
    second_chances
      ? t("options.chances", { count: second_chances, time: duration(second_chance_seconds) })
      : t("options.no_chances"),
  ];
}

export function ruleChoices() {
  return { squares: t("no_repeat.squares"), edges: t("no_repeat.edges") };
}
