/** Reading and writing Gygès notation. Which moves are legal is for the server to say. */

/** @import { Side } from "../api/types.js" */

export const FILES = [..."abcdef"];
export const SQUARES = [..."123456"].flatMap((rank) => FILES.map((file) => file + rank));

/** @type {Side[]} */
export const SIDES = ["south", "north"];

/** @param {Side} side */
export function opponent(side) {
  return side === "south" ? "north" : "south";
}

/** @param {Side} side */
export function homeRow(side) {
  return side === "south" ? SQUARES.slice(0, 6) : SQUARES.slice(30);
}

/**
 * @param {string} position
 * @returns {Record<string, number>} The ring count on each square.
 */
export function ringsOf(position) {
  const digits = position.replaceAll("/", "");
  return Object.fromEntries(SQUARES.map((square, index) => [square, Number(digits[index])]));
}

/**
 * @param {string} position
 * @returns {Side}
 */
export function sideOf(position) {
  return position.endsWith("n") ? "north" : "south";
}

/**
 * @param {Record<string, number>} rings
 * @param {Side} side
 */
export function positionOf(rings, side) {
  const digits = SQUARES.map((square) => rings[square]).join("");
  return `${digits.match(/.{6}/g)?.join("/")} ${side[0]}`;
}

/**
 * @param {string} position
 * @param {Side} side
 */
export function withTurn(position, side) {
  return position.slice(0, -1) + side[0];
}

/** @param {string} position */
export function hasAllPieces(position) {
  return position.replace(/[^123]/g, "").length === 12;
}

/**
 * @param {string} move
 * @returns {{start: string, end: string, drop?: string}}
 */
export function partsOf(move) {
  const [start, end, drop] = move.split(/[-x=]/);
  return { start, end, drop };
}

/**
 * Turns a set-up between notation, which runs from file a, and how it looks from left to right.
 * @param {string} order
 * @param {boolean} flipped
 */
export function facingSetup(order, flipped) {
  return flipped ? [...order].reverse().join("") : order;
}

/** @param {string} move */
export function isWin(move) {
  return move.endsWith("goal");
}

/** @param {string} move */
export function isSetup(move) {
  return /^\d/.test(move);
}

/**
 * @param {string} position
 * @param {string} move A move that the server has listed, or a set-up.
 */
export function afterMove(position, move) {
  const rings = ringsOf(position);
  const side = sideOf(position);
  if (isSetup(move)) {
    for (const [index, square] of homeRow(side).entries()) rings[square] = Number(move[index]);
  } else {
    const { start, end, drop } = partsOf(move);
    const piece = rings[start];
    rings[start] = 0;
    if (drop) rings[drop] = rings[end];
    rings[end] = piece;
  }
  return positionOf(rings, opponent(side));
}

/**
 * Whether a move only changes the order of a full home row.
 * @param {string} position
 * @param {string} move
 */
export function isWaiting(position, move) {
  const row = homeRow(sideOf(position));
  const rings = ringsOf(position);
  return row.every((square) => rings[square]) && move.split(/[-x=]/).every((square) => row.includes(square));
}

/**
 * A typed move, as the server would write it.
 * @param {string} text
 */
export function tidy(text) {
  return text
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/[‐-―−]/g, "-")
    .replace("×", "x");
}
