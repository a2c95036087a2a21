/** Why a move loses, in a sentence. */

/** @import { Reason, ReviewedMove } from "../../../api/engine.js" */
import { opponent, ringsOf } from "../../../gyges/notation.js";
import { language, t } from "../../../lib/i18n.js";

const OF_THE_MOVE = ["built_route", "cleared_route"];
const AT_ONCE = [...OF_THE_MOVE, "ignored_threat", "freed_piece"];

/**
 * @typedef {{text: string, sights: {label: string, reason: Reason}[]}} Explanation
 *
 * @param {ReviewedMove} move
 * @param {string} position After the move.
 * @returns {Explanation} `sights` are the routes to look at, where the punishment alone doesn't show them.
 */
export function explanation({ reasons, line, by }, position) {
  const who = t(`side.${opponent(by)}`);
  const atOnce = reasons.find(({ code, ply }) => ply === 0 && AT_ONCE.includes(code));
  if (atOnce) return { text: atOnceText(atOnce, who, position), sights: [] };

  const threats = reasons.filter(({ code }) => code === "double_threat");
  const trap = reasons.find(({ code }) => code === "no_safe_move");
  const cause = reasons.find(({ code }) => OF_THE_MOVE.includes(code));
  /** @param {number} plies */
  function first(plies) {
    const moves = line.slice(0, plies).map(unbroken);
    return plies > 3 ? `${moves[0]} … ${moves.at(-1)}` : moves.join(", ");
  }
  const sentences = [];
  if (threats.length) {
    const starts = listed([...new Set(threats.map(({ route }) => route[0]))]);
    const values = { who, starts, moves: first(threats[0].ply), count: threats.length };
    sentences.push(t(threats.length > 1 ? "why.threats" : "why.threat", values));
  } else if (trap) sentences.push(t("why.no_safe_move", { who, moves: first(trap.ply - 1) }));
  if (cause) {
    const key = cause.code === "built_route" ? "why.built_later" : "why.cleared_later";
    sentences.push(t(key, { squares: listed(cause.squares) }));
  }
  const ending = cause ?? trap;
  return {
    text: sentences.join(" "),
    sights: [
      ...threats.map((reason, index) => ({
        reason,
        label: t(threats.length > 1 ? "why.see_threats" : "why.see_threat", { number: index + 1 }),
      })),
      ...(ending ? [{ reason: ending, label: t("why.see_route") }] : []),
    ],
  };
}

/**
 * @param {Reason} reason
 * @param {string} who
 * @param {string} position
 */
function atOnceText({ code, squares, route }, who, position) {
  const values = { who, start: route[0], squares: listed(squares), rings: ringsOf(position)[squares[0]] };
  return code === "built_route" && squares.length > 1
    ? t("why.built_twice", values)
    : t(`why.${code}`, values);
}

/** @param {string[]} squares */
function listed(squares) {
  return new Intl.ListFormat(language).format(squares);
}

/**
 * A line of text must not end at a move's hyphen.
 * @param {string} move
 */
function unbroken(move) {
  return move.replace("-", "-\u2060");
}
