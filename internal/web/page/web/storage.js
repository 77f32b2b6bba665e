// What the browser remembers: one flat JSON object under a versioned key.
// Storage that is blocked, full or damaged costs only the remembering.

const KEY = "playfield.v1";

/** Values that could not be stored, kept until the page closes. @type {Record<string, unknown>} */
let unsaved = {};

/** @returns {Record<string, unknown>} */
function load() {
  let text = null;
  try {
    text = localStorage.getItem(KEY);
    const values = JSON.parse(text ?? "{}");
    if (values?.constructor === Object) return values;
  } catch {
    // Blocked or damaged.
  }
  if (text) store(`${KEY}.damaged`, text); // kept, since the next write replaces it
  return {};
}

/**
 * @param {string} key
 * @param {string} text
 */
function store(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns a stored value, which may be anything. Callers check it.
 * @param {string} name
 */
export function recall(name) {
  return { ...load(), ...unsaved }[name];
}

/**
 * Stores a value, or with undefined forgets it. It reads first, so that it
 * keeps what other tabs have stored.
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  unsaved[name] = value;
  if (store(KEY, JSON.stringify({ ...load(), ...unsaved }))) unsaved = {};
}
