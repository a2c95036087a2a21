/** Carrying a piece along its route. */

/** @import { Spot } from "./geometry.js" */

const STEP_MS = 110;
const LONGEST_MS = 1300;

/** @param {number} steps */
export function travelTime(steps) {
  return Math.min(LONGEST_MS, 100 + steps * STEP_MS);
}

/**
 * @param {Spot[]} spots
 * @param {number} began A piece that is drawn anew goes on from where it would be by now.
 * @param {number} wait The steps that another piece takes first.
 * @returns {(node: Element) => void}
 */
export function glide(spots, began, wait) {
  return (node) => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const frames = spots.map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
    const timing = { duration: travelTime(spots.length - 1), delay: wait && travelTime(wait) };
    node.animate(frames, { ...timing, fill: "backwards" }).currentTime = performance.now() - began;
  };
}
