/** Moves as text: the list of those played, and the means of making one other than on the board. */

/** @import { RoutedMove } from "../../api/types.js" */
/** @import { Mode } from "../../board/gestures.js" */
/** @import { Step } from "../../gyges/lines.js" */
/** @import { Child } from "../../lib/dom.js" */
import { Problem } from "../../api/calls.js";
import { tidy } from "../../gyges/notation.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { field, form, VERBATIM } from "../forms.js";

/**
 * @param {Step[]} steps In the order of play, the start first.
 * @param {Step} shown
 * @param {(step: Step) => void} show
 * @param {(step: Step) => Child} [remark]
 */
export function moveList(steps, shown, show, remark) {
  /** @type {Step[][]} */
  const rows = [];
  for (const step of steps.slice(1)) {
    const row = rows.at(-1);
    const continues =
      row && row[0].sideLineEnd === step.sideLineEnd && (step.sideLineEnd || step.by === "north");
    if (continues) row.push(step);
    else rows.push([step]);
  }
  const lateStart = steps[0].position.endsWith("n") ? 1 : 0;

  /** @param {Step} step */
  const button = (step) =>
    h(
      `button.${step.by}`,
      // The list is one stop for Tab, and the arrow keys step through it.
      {
        onclick: () => show(step),
        "aria-current": step === shown,
        tabindex: step === (shown.move ? shown : steps[1]) ? 0 : -1,
      },
      step.move,
      remark?.(step),
      step === shown && h("i", { key: step.version, created: scrollTo }),
    );
  const items = rows.map((row) =>
    h(
      "li",
      { class: row[0].sideLineEnd && "side-line", style: { "--depth": row[0].depth } },
      h("span.number", {}, `${Math.ceil((row[0].ply + lateStart) / 2)}.`),
      row.map(button),
      row[0].sideLineEnd && !row[0].depth && h("small", {}, t("moves.withdrawn")),
    ),
  );
  return rows.length
    ? h("ol.moves", { "aria-label": t("moves.label") }, items)
    : h("p.quiet", {}, t("moves.none"));
}

/**
 * Scrolls the list alone: `scrollIntoView` would pull the page away from the board.
 * @param {HTMLElement} inside
 */
function scrollTo(inside) {
  const list = inside.closest("ol");
  const button = inside.parentElement;
  if (!list || !button) return;
  list.scrollTop = button.offsetTop - list.clientHeight / 2;
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
}

/** @param {(text: string) => Promise<boolean>} play Says whether the move was taken. */
export function moveEntry(play) {
  return form(
    "inline",
    async ({ move }, element) => {
      // What has been typed since is the next move.
      const played = move.trim() && (await play(move));
      if (played && new FormData(element).get("move") === move) element.reset();
    },
    field(t("moves.type"), { name: "move", placeholder: "d1-e3, e6xc6=c4, b6-goal", ...VERBATIM }),
    h("button", {}, t("moves.play")),
  );
}

/**
 * What to do next with a half-made move.
 * @param {Mode} mode
 * @param {RoutedMove[]} legal
 * @param {(move: RoutedMove) => void} play
 */
export function handHint({ hand, setHand, marks, hidesGoal }, legal, play) {
  const { start, taken } = hand;
  // Choosing the lifted piece's square puts it down again, so a move that ends there needs a button.
  const roundTrip = !taken && legal.find(({ move }) => move === `${start}-${start}`);
  const ending = hidesGoal ? "hint.seek" : marks.goal ? "hint.goal" : "hint.end";
  const hint = taken ? "hint.drop" : start ? ending : "hint.start";
  return h(
    "div.row.hint",
    {},
    h("p.quiet", {}, t(hint)),
    roundTrip &&
      h("button", { onclick: () => play(roundTrip) }, t("hint.round_trip", { start: start ?? "" })),
    start && h("button", { onclick: () => setHand({}) }, t("dialog.cancel")),
  );
}

/**
 * @param {RoutedMove[]} legal
 * @param {string} text As it was typed.
 */
export function listedMove(legal, text) {
  const found = legal.find(({ move }) => move === tidy(text));
  if (!found) throw new Problem({ code: "illegal_move" });
  return found;
}
