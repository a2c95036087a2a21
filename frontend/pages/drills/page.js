/** Find the move: a drill that ships with the product, or a retry of a reviewed game's position. */

import { request } from "../../api/calls.js";
import { legalMoves, runJob } from "../../api/engine.js";
/** @import { Analysis, Progress } from "../../api/engine.js" */
/** @import { RoutedMove } from "../../api/types.js" */
/** @import { Hand } from "../../board/gestures.js" */
/** @import { Arrow, Played } from "../../board/picture.js" */
import { board } from "../../board/board.js";
import { picking } from "../../board/modes.js";
import { travelTime } from "../../board/motion.js";
import { afterMove, partsOf, sideOf } from "../../gyges/notation.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/memory.js";
import { announce, Page, queryString, setTitle } from "../../lib/page.js";
import { withKey } from "../../parts/dialog.js";
import { moveText } from "../../parts/games/wording.js";
import { handHint, listedMove, moveEntry } from "../../parts/gyges/moves.js";
import { problemText } from "../../parts/problem.js";
import { progress } from "../../parts/progress.js";

const DEPTHS = [1, 2, 3];
/** The engine is exact about wins of up to this many moves, so a move that allows none is a defence. */
const EXACT = 3;

/**
 * @typedef {{position: string, no_repeat: string, win_in: number}} Task With `win_in` 0, it is to defend.
 *
 * @typedef {object} State
 * @property {Task} task
 * @property {string} position
 * @property {number} left The moves that remain for the win.
 * @property {"open" | "going" | "solved" | "defended" | "slower" | "no_win" | "loses"} outcome
 * @property {RoutedMove[]} legal
 * @property {Played | null} last
 * @property {number | null} movedAt
 * @property {Hand} hand
 * @property {Arrow[]} arrows
 * @property {Progress | null} job
 * @property {unknown} error
 */

const query = new URLSearchParams(location.search);
const isRetry = query.has("position");
const depth = DEPTHS.find((moves) => moves === Number(query.get("win_in"))) ?? (isRetry ? 0 : 1);
/** @type {Task[]} */
let tasks;
/** @type {Page<State>} */
let page;

export async function open() {
  setTitle(t(isRetry ? "review.retry" : "nav.drills"));
  tasks = isRetry
    ? [{ position: query.get("position") ?? "", no_repeat: query.get("rule") ?? "squares", win_in: depth }]
    : (await request("GET", `/gyges/drills?win_in=${depth}&limit=500`)).items;
  page = new Page(await fresh(), view);
}

function number() {
  return recall(`drill.${depth}`, 0) % tasks.length;
}

/** @returns {Promise<State>} */
async function fresh() {
  const task = tasks[number()];
  const { position, no_repeat, win_in } = task;
  const legal = await legalMoves(position, no_repeat);
  return {
    task,
    position,
    left: win_in,
    outcome: "open",
    legal,
    last: null,
    movedAt: null,
    hand: {},
    arrows: [],
    job: null,
    error: null,
  };
}

function restart() {
  return page.attempt(async () => page.set(await fresh()));
}

/**
 * Everything else waits for it, since the buttons are gone while there is a job.
 * @returns {Promise<Analysis>}
 */
async function analyse() {
  const body = { position: page.state.position, no_repeat: page.state.task.no_repeat, seconds: 1.5 };
  page.set({ job: { status: "running", progress: 0 } });
  return withKey(() => runJob("/gyges/analysis", body, (job) => page.set({ job }))).finally(() =>
    page.set({ job: null }),
  );
}

/**
 * @param {RoutedMove} move
 * @param {boolean} isInPlace
 */
function advance(move, isInPlace) {
  const before = page.state.position;
  announce(moveText(sideOf(before), move.move));
  const movedAt = isInPlace ? null : performance.now();
  page.set({
    position: afterMove(before, move.move),
    last: { ...move, before },
    movedAt,
    hand: {},
    legal: [],
    arrows: [],
  });
}

/**
 * @param {RoutedMove} move
 * @param {boolean} isInPlace
 */
function play(move, isInPlace = false) {
  const { left, task } = page.state;
  advance(move, isInPlace);
  if (partsOf(move.move).end === "goal") return page.set({ outcome: "solved" });
  return page.attempt(async () => {
    const travelled = new Promise((done) => setTimeout(done, 300 + travelTime(move.route.length)));
    const { win_in, loss_in, best, routes } = await analyse();
    const reply = { move: best ?? "", route: routes[0] };
    if (win_in && win_in <= EXACT) return page.set({ outcome: "loses", arrows: [{ ...reply, kind: "bad" }] });
    if (!left) return page.set({ outcome: "defended" });
    if (!loss_in || loss_in >= left) return page.set({ outcome: loss_in ? "slower" : "no_win" });
    page.set({ job: { status: "running", progress: 1 } });
    await travelled;
    advance(reply, false);
    page.set({ left: loss_in, outcome: "going", job: null });
    const { position } = page.state;
    const legal = await legalMoves(position, task.no_repeat);
    if (position === page.state.position) page.set({ legal });
  });
}

function hint() {
  return page.attempt(async () => {
    const { best, routes } = await analyse();
    page.set({ hand: {}, arrows: [{ move: best ?? "", route: routes[0], kind: "good" }] });
  });
}

function next() {
  remember(`drill.${depth}`, number() + 1);
  return restart();
}

/** @param {string} text */
async function playTyped(text) {
  await page.attempt(async () => void play(listedMove(page.state.job ? [] : page.state.legal, text)));
  return !page.state.error;
}

function view() {
  const { task, position, left, outcome, legal, last, movedAt, hand, arrows, job, error } = page.state;
  const side = sideOf(task.position);
  const who = t(`side.${side}`);
  const mode =
    legal.length && !job ? picking(legal, hand, (changed) => page.set({ hand: changed }), play) : null;
  const isRight = ["going", "solved", "defended"].includes(outcome);
  const isDone = isRight && outcome !== "going";
  const depths = DEPTHS.map((moves) =>
    h(
      "a.button",
      {
        href: `/drills?win_in=${moves}`,
        class: moves === depth && "primary",
        "aria-current": moves === depth,
      },
      t("drills.depth", { count: moves }),
    ),
  );
  const facts = [
    !isRetry && t("drills.number", { number: number() + 1, count: tasks.length }),
    t(`no_repeat.${task.no_repeat}`),
  ];
  const gameAddress = `/games/${encodeURIComponent(query.get("game") ?? "")}${queryString({ version: query.get("version"), review: 1 })}`;

  return h(
    "div.table",
    {},
    h(
      "div.heading",
      {},
      h("h1", {}, task.win_in ? t("drills.win", { who, count: task.win_in }) : t("drills.defend", { who })),
      h("p.quiet", {}, facts.filter(Boolean).join(" · ")),
    ),
    h("div.surface", {}, board({ position, flipped: side === "north", last, movedAt, arrows }, mode)),
    h(
      "div.beside.stack",
      {},
      h(
        "section.panel.stack",
        {},
        h(
          "div",
          { role: "status" },
          outcome !== "open" &&
            !job &&
            h("p", { class: isRight ? "right" : "problem" }, t(`drills.outcome.${outcome}`, { count: left })),
        ),
        job && progress(job),
        mode && handHint(mode, legal, play),
        problemText(error),
        h(
          "div.row",
          {},
          mode && h("button", { onclick: hint }, t("drills.hint")),
          last && !job && h("button", { onclick: restart, class: !isRight && "primary" }, t("page.retry")),
          !isRetry && !job && h("button", { onclick: next, class: isDone && "primary" }, t("drills.next")),
          query.has("game") &&
            h("a.button", { href: gameAddress, class: isDone && "primary" }, t("game.back")),
        ),
        moveEntry(playTyped),
      ),
      !isRetry && h("div.row", {}, depths),
    ),
  );
}
