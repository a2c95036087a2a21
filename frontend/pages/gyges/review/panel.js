/** The engine's review of a finished game, as part of its replay. */

import { runJob } from "../../../api/engine.js";
import { unrolled } from "../../../gyges/lines.js";
import { isSetup } from "../../../gyges/notation.js";
/** @import { ReviewedMove } from "../../../api/engine.js" */
/** @import { Arrow } from "../../../board/picture.js" */
/** @import { Step } from "../../../gyges/lines.js" */
/** @import { Table } from "../state.js" */
import { h } from "../../../lib/dom.js";
import { t } from "../../../lib/i18n.js";
import { queryString } from "../../../lib/page.js";
import { withKey } from "../../../parts/dialog.js";
import { progress } from "../../../parts/progress.js";

/** @type {Record<string, string>} */
const SIGNS = { blunder: "??", missed_win: "?!", mistake: "?" };

/**
 * @param {Table} table
 * @param {Step} step
 */
function judged(table, step) {
  return table.state.review?.find(({ version }) => version === step.version);
}

/**
 * The move's mark in the list.
 * @param {Table} table
 * @param {Step} step
 */
export function remark(table, step) {
  const verdict = judged(table, step)?.verdict ?? "";
  return (
    SIGNS[verdict] &&
    h(`b.verdict-${verdict}`, { role: "img", "aria-label": t(`verdict.${verdict}`) }, SIGNS[verdict])
  );
}

/**
 * The win that the shown move allowed or missed.
 * @param {Table} table
 */
function proof(table) {
  const { shown } = table;
  const move = judged(table, shown);
  if (!move || !shown.previous) return [];
  return unrolled(move.verdict === "missed_win" ? shown.previous.position : shown.position, move);
}

/**
 * What the review adds to the board: the better move and the punishment, or a position of the proof.
 * @param {Table} table
 */
export function reviewScene(table) {
  const move = judged(table, table.shown);
  const line = proof(table);
  const stage = line[table.state.proofPly - 1];
  if (stage) return { position: stage.position, last: stage };
  /** @type {Arrow[]} */
  const arrows = [];
  if (line.length && move?.verdict !== "missed_win") arrows.push({ ...line[0], kind: "bad" });
  if (move?.better && move.better !== move.move) {
    arrows.push({
      move: move.better,
      route: move.better_route,
      before: table.shown.previous?.position,
      kind: "good",
    });
  }
  return { arrows };
}

/**
 * @param {Table} table
 * @param {ReviewedMove} move
 */
function showMove(table, { version }) {
  table.replay.stop();
  table.show(table.state.tree.atVersion[version]);
}

/**
 * Have the game reviewed, and go to the move that lost it.
 * @param {Table} table
 */
export async function openReview(table) {
  const path = `/games/${table.state.game.id}/review`;
  await table.attempt(async () => {
    /** @type {{moves: ReviewedMove[]}} */
    const { moves } = await withKey(() => runJob(path, undefined, (reviewJob) => table.set({ reviewJob })));
    table.set({ review: moves });
    const decisive = moves.findLast(
      ({ verdict, by }) => verdict === "blunder" && by !== table.standing.result?.winner,
    );
    if (decisive && !table.state.viewing) showMove(table, decisive);
  });
  table.set({ reviewJob: null });
}

/** @param {Table} table */
export function reviewPanel(table) {
  const { review, reviewJob, tree } = table.state;
  if (!table.standing.result || !tree.tip.move || isSetup(tree.tip.move)) return null;
  /** @param {ReviewedMove} move */
  const show = (move) => showMove(table, move);
  const start = () => openReview(table);
  if (!review) {
    const offer = h(
      "div.row.hint",
      {},
      h("p.quiet", {}, t("review.offer")),
      h("button.primary", { onclick: start }, t("review.start")),
    );
    return h("section.panel", {}, reviewJob ? progress(reviewJob) : offer);
  }
  const faults = review.filter(({ verdict }) => SIGNS[verdict]);
  return h(
    "section.panel.stack.review",
    {},
    graph(review, table.shown.version, show),
    h("div.stack", { role: "status" }, comment(table)),
    h(
      "div.line",
      { role: "group", "aria-label": t("review.faults") },
      h("span", {}, t(faults.length ? "review.faults" : "review.faultless")),
      faults.map((move) =>
        h("button", { onclick: () => show(move) }, move.move, remark(table, tree.atVersion[move.version])),
      ),
    ),
  );
}

/** @param {Table} table */
function comment(table) {
  const { shown, state } = table;
  const move = judged(table, shown);
  if (!move || !shown.previous) return h("p.quiet", {}, t("review.choose"));
  const { verdict, better, win_in, allows_win_in } = move;
  const count = (verdict === "missed_win" ? win_in : allows_win_in) ?? 0;
  const retry = queryString({
    position: shown.previous.position,
    rule: state.game.options.no_repeat,
    win_in,
    game: state.game.id,
    version: shown.version,
  });
  const stages = proof(table).map((stage, index) => {
    const isShown = state.proofPly === index + 1;
    const onclick = () =>
      table.set({ proofPly: isShown ? 0 : index + 1, movedAt: isShown ? null : performance.now() });
    return h("button", { onclick, "aria-pressed": isShown }, stage.move);
  });
  return [
    h(
      "p",
      {},
      h("strong", {}, `${move.move}: ${t(`verdict.${verdict}`)}.`),
      " ",
      t(`review.why.${verdict}`, { count }),
    ),
    better &&
      better !== move.move &&
      h("p.line.good", {}, t(verdict === "lost" ? "review.longest" : "review.better", { move: better })),
    stages.length > 0 &&
      h(
        "div.line",
        { class: verdict === "missed_win" ? "good" : "bad" },
        h("span", {}, t("review.proof")),
        stages,
      ),
    (verdict === "blunder" || verdict === "missed_win") &&
      h("div", {}, h("a.button.primary", { href: `/drills${retry}` }, t("review.retry"))),
  ];
}

/**
 * South's prospects, move by move.
 * @param {ReviewedMove[]} review
 * @param {number} version
 * @param {(move: ReviewedMove) => void} show
 */
function graph(review, version, show) {
  const step = 400 / review.length;
  const points = review.map((move, index) => ({
    move,
    x: step * (index + 1),
    y: 40 - 36 * (move.by === "south" ? move.score : -move.score),
  }));
  const here = points.find(({ move }) => move.version === version);
  /** @param {MouseEvent} event */
  function onclick(event) {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const index = Math.round((((event.clientX - box.left) / box.width) * 406) / step) - 1;
    show(review[Math.max(0, Math.min(review.length - 1, index))]);
  }
  return h(
    "svg.graph",
    { viewBox: "0 0 406 80", role: "img", "aria-label": t("review.graph"), onclick },
    h("path.area", { d: `M0 80V40${points.map(({ x, y }) => `L${x} ${y}`).join("")}H406V80` }),
    h("path.axis", { d: "M0 40H406" }),
    h("text", { x: 5, y: 15 }, t("side.north")),
    h("text.under", { x: 5, y: 74 }, t("side.south")),
    here && h("path.here", { d: `M${here.x} 0V80` }),
    points.map(
      ({ move, x, y }) => SIGNS[move.verdict] && h(`circle.verdict-${move.verdict}`, { cx: x, cy: y, r: 4 }),
    ),
  );
}
