/** A free board: play and undo lines, edit the position, and start a game from it. */

import { insist, Problem } from "../../api/calls.js";
import { legalMoves } from "../../api/engine.js";
/** @import { RoutedMove, Side } from "../../api/types.js" */
/** @import { Hand } from "../../board/gestures.js" */
/** @import { Step } from "../../gyges/lines.js" */
import { board } from "../../board/board.js";
import { arranging, picking } from "../../board/modes.js";
import { playedIn } from "../../gyges/lines.js";
import {
  afterMove,
  hasAllPieces,
  opponent,
  positionOf,
  ringsOf,
  SQUARES,
  sideOf,
  tidy,
} from "../../gyges/notation.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { announce, fragment, Page, setAddress, setFragment, setTitle } from "../../lib/page.js";
import { choice, field, form, VERBATIM } from "../../parts/forms.js";
import { Replay } from "../../parts/games/replay.js";
import { moveText, ruleChoices } from "../../parts/games/wording.js";
import { handHint, listedMove, moveEntry, moveList } from "../../parts/gyges/moves.js";
import { starter } from "../../parts/gyges/starter.js";
import { problemText } from "../../parts/problem.js";
import { Adviser } from "./advice.js";

const USUAL = "321123/000000/000000/000000/000000/321123 s";

/**
 * @typedef {object} State
 * @property {Step[]} line
 * @property {number} index
 * @property {string} rule
 * @property {RoutedMove[] | null} legal
 * @property {Hand} hand
 * @property {boolean} flipped
 * @property {boolean} isEditing
 * @property {number | null} movedAt
 * @property {unknown} error
 */

/** @type {Page<State>} */
let page;
/** @type {Replay} */
let replay;
const adviser = new Adviser(() => page.set({}));

export async function open() {
  setTitle(t("nav.analysis"));
  const query = new URLSearchParams(location.search);
  replay = new Replay({
    place: () => ({ index: page.state.index, last: page.state.line.length - 1 }),
    go: (index) => show({ index, movedAt: index === page.state.index + 1 ? performance.now() : null }),
    redraw: () => page.set({}),
    pause: () => 1400,
  });
  const rule = query.get("rule") === "edges" ? "edges" : "squares";
  const { line, error } = await lineInAddress(query.get("position") ?? USUAL, rule);
  const asked = line.findIndex(({ ply }) => String(ply) === fragment().get("ply"));
  /** @type {State} */
  const state = {
    line,
    index: asked < 0 ? line.length - 1 : asked,
    rule,
    legal: null,
    hand: {},
    flipped: query.get("side") === "north",
    isEditing: false,
    movedAt: null,
    error: null,
  };
  page = new Page(state, view);
  addEventListener("online", () => page.state.legal || show({}));
  await show({});
  if (error) page.set({ error });
}

/**
 * As much of the address's line as is legal, and what is wrong with the rest.
 * @param {string} position
 * @param {string} rule
 */
async function lineInAddress(position, rule) {
  let { line } = startingAt(USUAL);
  try {
    line = startingAt(await checked(position, rule)).line;
    for (const text of fragment().get("moves")?.match(/\S+/g) ?? []) {
      const last = line[line.length - 1];
      const legal = hasAllPieces(last.position) ? await legalMoves(last.position, rule, insist) : [];
      line.push(stepAfter(last, listedMove(legal, text)));
    }
  } catch (error) {
    // Opening without the line would wipe it from the address.
    if (error instanceof Problem && error.isPassing) throw error;
    return { line, error };
  }
  return { line, error: null };
}

/** A line can outgrow what a server takes as an address, so it goes in the fragment. */
function keepInAddress() {
  const { line, index, rule, flipped } = page.state;
  const moves = line.slice(1).map(({ move }) => move);
  setAddress({ position: line[0].position, rule, side: flipped && "north" });
  setFragment({ moves: moves.join(" "), ply: index < moves.length ? String(index) : "" });
}

/**
 * Typed text is shown only once the server has found it to be a position.
 * @param {string} text
 * @param {string} rule
 */
async function checked(text, rule) {
  await legalMoves(text, rule);
  return tidy(text)
    .replace(/[^0-3/sn]/g, "")
    .replace(/[sn]/, " $&");
}

/**
 * @param {Step} previous
 * @param {RoutedMove} move
 * @returns {Step}
 */
function stepAfter(previous, { move, route }) {
  const { position } = previous;
  const ply = previous.ply + 1;
  return {
    version: ply,
    ply,
    position: afterMove(position, move),
    previous,
    move,
    route,
    by: sideOf(position),
  };
}

/** @param {string} position */
function startingAt(position) {
  /** @type {Step} */
  const start = { version: 0, ply: 0, position, previous: null, move: "", route: [], by: "south" };
  return { line: [start], index: 0 };
}

function shown() {
  return page.state.line[page.state.index];
}

/** @param {string} position */
async function movesIn(position) {
  return hasAllPieces(position) ? legalMoves(position, page.state.rule) : [];
}

/** @param {Partial<State>} changes */
function show(changes) {
  page.set({ hand: {}, legal: null, movedAt: null, ...changes });
  const step = shown();
  const { rule, isEditing } = page.state;
  const { position } = step;
  keepInAddress();
  adviser.ask(hasAllPieces(position) && !isEditing ? { position, no_repeat: rule, seconds: 1 } : null);
  return page.attempt(async () => {
    const legal = await movesIn(position);
    if (step === shown()) page.set({ legal });
  });
}

/**
 * @param {RoutedMove} move
 * @param {boolean} isInPlace
 */
function play(move, isInPlace = false) {
  const step = stepAfter(shown(), move);
  const { ply, by } = step;
  replay.stop();
  announce(moveText(by, step.move));
  show({
    line: [...page.state.line.slice(0, ply), step],
    index: ply,
    movedAt: isInPlace ? null : performance.now(),
  });
}

/** @param {string} text */
async function playTyped(text) {
  await page.attempt(async () => {
    play(listedMove(page.state.legal ?? (await movesIn(shown().position)), text));
  });
  return !page.state.error;
}

function view() {
  const { line, index, rule, legal, hand, flipped, isEditing, movedAt, error } = page.state;
  const step = shown();
  const { position } = step;
  const isWon = !hasAllPieces(position);
  /** @param {Hand} changed */
  const setHand = (changed) => page.set({ hand: changed });
  const mode = isEditing
    ? arranging(position, SQUARES, hand, setHand, (edited) => show(startingAt(edited)))
    : picking(legal ?? [], hand, setHand, play);
  const who = t(`side.${isWon ? opponent(sideOf(position)) : sideOf(position)}`);
  const undo = () => index > 0 && show({ line: line.slice(0, index), index: index - 1 });
  const edit = () => show({ isEditing: !isEditing, index: isWon ? index - 1 : index });
  function flip() {
    page.set({ flipped: !flipped });
    keepInAddress();
  }

  return h(
    "div.table",
    {},
    h("div.heading", {}, h("h1", {}, t("nav.analysis")), h("p.quiet", {}, t("analysis.intro"))),
    h(
      "div.surface",
      {},
      board({ position, flipped, last: playedIn(step), movedAt, arrows: adviser.arrows }, mode),
    ),
    h(
      "div.beside.stack",
      {},
      h(
        "section.panel.stack",
        {},
        h("p.status", { role: "status" }, t(isWon ? "result.win" : "game.to_move", { who })),
        isEditing ? editor(position, rule) : !isWon && handHint(mode, legal ?? [], play),
        problemText(error),
        h(
          "div.row",
          {},
          h("button", { onclick: undo, "aria-disabled": index === 0 }, t("analysis.undo")),
          h(
            "button",
            { onclick: edit, class: isEditing && "primary" },
            t(isEditing ? "analysis.done" : "analysis.edit"),
          ),
          h("button", { onclick: flip }, t("game.flip")),
        ),
        h("p.quiet", {}, t(`no_repeat.${rule}`)),
      ),
      adviser.view((moves) => {
        for (const move of moves) play(move);
      }),
      h(
        "section.panel.stack",
        {},
        replay.view(),
        moveList(line, step, ({ ply }) => replay.go(ply)),
        moveEntry(playTyped),
      ),
      !isWon &&
        h("section.panel.stack", {}, h("h2", {}, t("analysis.start")), starter(page, { position, rule })),
    ),
  );
}

/**
 * @param {string} position
 * @param {string} rule
 */
function editor(position, rule) {
  /** @param {string} side */
  const setSide = (side) => show(startingAt(positionOf(ringsOf(position), /** @type {Side} */ (side))));
  return h(
    "div.stack",
    {},
    h("p.quiet", {}, t("analysis.editing")),
    choice(t("analysis.side"), { south: t("side.south"), north: t("side.north") }, sideOf(position), setSide),
    choice(t("options.rule"), ruleChoices(), rule, (chosen) =>
      show({ ...startingAt(position), rule: chosen }),
    ),
    form(
      "inline",
      (values) => page.attempt(async () => show(startingAt(await checked(values.position, rule)))),
      field(t("analysis.position"), { name: "position", value: position, ...VERBATIM }),
      h("button", {}, t("analysis.set")),
    ),
  );
}
