/** The positions that illustrate the rules. A test holds their moves to the real ones. */

import { afterMove } from "./notation.js";

/**
 * @param {string} before
 * @param {string} move
 * @param {string} route
 */
function played(before, move, route) {
  return { position: afterMove(before, move), last: { before, move, route: route.split(" ") } };
}

export const EXAMPLES = {
  setup: {
    position: "321123/000000/000000/000000/000000/213312 s",
    marks: Object.fromEntries([..."abcdef"].map((file) => [`${file}1`, "movable"])),
  },
  move: played("321123/000000/000000/000000/000000/213312 s", "a1-b3", "a1 a2 a3 b3"),
  bounce: played("031123/000000/002000/000100/000000/213302 s", "b1-d5", "b1 b2 b3 c3 c4 d4 d5"),
  replace: played("321023/000000/000010/000000/000000/213312 n", "e6xc6=c4", "e6 d6 d5 c5 c6"),
  goal: played("321020/000000/000010/003030/000000/211302 n", "b6-goal", "b6 c6 d6 d5 d4 c4 c3 c2 c1 goal"),
  race: { size: 40, travelled: { x1: 9, x2: 15, x3: 21, x4: 33 } },
};
