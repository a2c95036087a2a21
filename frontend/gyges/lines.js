/** Lines of play: a history as a tree, with the withdrawn moves as side lines, and the engine's lines. */

/** @import { Line } from "../api/engine.js" */
/** @import { GameEvent, Side } from "../api/types.js" */
import { afterMove } from "./notation.js";

/**
 * @typedef {object} Step A position, and the move that led to it.
 * @property {number} version
 * @property {number} ply
 * @property {string} position
 * @property {Step | null} previous
 * @property {string} move Empty at the start.
 * @property {string[]} route
 * @property {Side} by
 * @property {Step} [sideLineEnd] For a withdrawn move, or one of a variation, the last one that goes with it.
 * @property {number} [depth] How many variations it lies in.
 */

/**
 * @param {GameEvent[]} events
 * @returns {{steps: Step[], atVersion: Step[], tip: Step}} `steps` are in the order of play.
 */
export function treeOf(events) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {Step[]} */
  const atVersion = [];
  /** @type {Step[]} */
  const line = [];
  for (const { type, version, position, move = "", route = [], by, withdraws } of events) {
    if (type === "created" || type === "move") {
      line.push({ version, ply: line.length, position, previous: line.at(-1) ?? null, move, route, by });
      steps.push(line[line.length - 1]);
    } else if (type === "takeback") {
      const withdrawn = line.splice(-withdraws.length);
      for (const step of withdrawn) step.sideLineEnd = withdrawn.at(-1);
    }
    atVersion[version] = line[line.length - 1];
  }
  return { steps, atVersion, tip: line[line.length - 1] };
}

/**
 * @param {Step} last
 * @returns {Step[]} From the start to `last`.
 */
export function lineTo(last) {
  const line = [];
  for (let /** @type {Step | null} */ step = last; step; step = step.previous) line.push(step);
  return line.reverse();
}

/**
 * The move that led to a step, as the board draws it.
 * @param {Step} step
 */
export function playedIn({ move, route, previous }) {
  return previous && { move, route, before: previous.position };
}

/**
 * Each move of a line, with the positions before and after it.
 * @param {string} start
 * @param {Line} played
 */
export function unrolled(start, { line, routes }) {
  let position = start;
  return line.map((move, index) => {
    const before = position;
    position = afterMove(before, move);
    return { move, route: routes[index], before, position };
  });
}
