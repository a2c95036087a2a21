/** Asking the engine, and waiting for its answer. */

import { insist, Problem, request } from "./calls.js";

/**
 * @typedef {{line: string[], routes: string[][]}} Line
 * @typedef {{status: string, progress: number}} Progress
 *
 * @typedef {object} Findings
 * @property {string | null} best
 * @property {number} score
 * @property {number} depth
 * @property {number | null} win_in
 * @property {number | null} loss_in
 * @property {import("./types.js").RoutedMove[]} threats
 * @typedef {Findings & Line} Analysis
 *
 * @typedef {object} Judgement
 * @property {number} version
 * @property {import("./types.js").Side} by
 * @property {string} move
 * @property {number} score
 * @property {number | null} win_in
 * @property {number | null} allows_win_in
 * @property {string} verdict
 * @property {string | null} better
 * @property {string[]} better_route
 * @typedef {Judgement & Line} ReviewedMove
 */

/**
 * @param {string} path
 * @param {object | undefined} body
 * @param {(job: Progress) => void} onProgress
 */
export async function runJob(path, body, onProgress) {
  let job = await request("POST", path, { body });
  while (job.status !== "done") {
    if (job.status === "failed") throw new Problem({ code: "internal" });
    onProgress(job);
    job = await insist("GET", `/jobs/${job.id}?wait=0.5`, {});
  }
  return job.result;
}

/**
 * @param {string} position
 * @param {string} rule
 * @param {typeof insist} send With `insist`, it outlasts a lost connection.
 * @returns {Promise<import("./types.js").RoutedMove[]>}
 */
export async function legalMoves(position, rule, send = request) {
  return (await send("POST", "/gyges/moves", { body: { position, no_repeat: rule } })).moves;
}
