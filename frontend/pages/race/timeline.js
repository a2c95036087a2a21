/** Where the pieces stand at a turn. Between the captures that the server gives, they only go round. */

/** @import { Capture, Race } from "../../api/types.js" */

/**
 * @param {Race} race
 * @param {Capture[]} captures
 * @param {number} turn
 * @returns {{travelled: Record<string, number>}} Squares, with the laps still counted in.
 */
export function standingAt({ size, steps, starts }, captures, turn) {
  const pieces = starts.map((distance, index) => ({
    name: `x${index + 1}`,
    distance,
    step: steps[index] % size || size,
  }));
  const onBoard = new Set(pieces.map(({ name }) => name));
  for (let played = 0, index = 0; played < turn; index++) {
    const piece = pieces[index % pieces.length];
    if (!onBoard.has(piece.name)) continue;
    played++;
    piece.distance += piece.step;
    for (const capture of captures) if (capture.turn === played) onBoard.delete(capture.piece);
  }
  const left = pieces.filter(({ name }) => onBoard.has(name));
  return { travelled: Object.fromEntries(left.map(({ name, distance }) => [name, distance])) };
}
