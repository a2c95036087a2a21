/** Reading what a solver types or pastes about the variables. */

const ASSIGNMENT = /(?<![\p{L}\d_])\$?(\p{L}[\p{L}\d_]*)\s*[=:](?==*\s*\S)=*/gu;

/**
 * @param {string} text Such as `A=3, B = 12`, on one line or many.
 * @returns {Record<string, string>}
 */
export function assignmentsIn(text) {
  const pairs = text.split(/[\r\n]+/).flatMap((line) => {
    // A colon also divides, so it names a value only on a line with no equals sign.
    const found = [...line.matchAll(ASSIGNMENT)].filter(
      ([sign]) => sign.endsWith("=") || !line.includes("="),
    );
    return found.map((match, index) => {
      const value = line.slice(match.index + match[0].length, found[index + 1]?.index);
      return [match[1], value.replace(/[\s,;.]+$/, "").trim()];
    });
  });
  return Object.fromEntries(pairs);
}

/**
 * Part a pasted text into its formula and its lines of values. A line with a point or a degree sign is the
 * formula's, even if it begins with a label such as `WP2 =`.
 * @param {string} text
 */
export function splitPasted(text) {
  const lines = text.split(/\r?\n/);
  const values = lines.filter((line) => line.includes("=") && !/[°º˚]|[.,]\S*\s+[EWO]\s*\d|\.\S/i.test(line));
  const formula = lines.filter((line) => !values.includes(line)).join("\n");
  return { formula: formula.trim(), values: assignmentsIn(values.join("\n")) };
}

/**
 * @param {string} text
 * @returns {number[] | {from: number, to: number} | null} Null unless the text leaves the variable open.
 */
export function openValues(text) {
  if (text === "?") return { from: 0, to: 9 };
  const range = text.match(/^(-?\d{1,15})\s*(?:\.{2,3}|…)\s*(-?\d{1,15})$/);
  if (range) return { from: Number(range[1]), to: Number(range[2]) };
  return /^-?\d{1,15}(\s*[,;]\s*-?\d{1,15})+$/.test(text) ? text.split(/[,;]/).map(Number) : null;
}

/** @param {(number[] | {from: number, to: number})[]} unknowns */
export function combinations(unknowns) {
  return unknowns.reduce(
    (count, open) => count * (Array.isArray(open) ? open.length : open.to - open.from + 1),
    1,
  );
}
