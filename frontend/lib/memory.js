/** What this browser remembers. Where it refuses storage, things last as long as the page. */

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function recall(name, fallback) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(`ringside.${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`ringside.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}
