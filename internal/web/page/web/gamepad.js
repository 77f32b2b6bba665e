// Polls gamepads, and reports presses and releases by code: "button 3", "axis 0 -" or "hat up".

/**
 * @typedef {object} Pad
 * @property {number} index The browser's, which it keeps while the pad is connected.
 * @property {string} id Its make and model.
 * @property {boolean} standard Whether the browser knows where its buttons are.
 */

/**
 * @typedef {object} GamepadHandlers
 * @property {(pad: Pad, code: string) => void} press
 * @property {(pad: Pad, code: string) => void} release
 * @property {(pads: Pad[]) => void} change Called when pads have come or gone.
 * @property {() => void} unknownLayout Called when a pad without the standard mapping is connected.
 */

/** The directions of a hat switch's eight positions, which a browser reports on one axis, from -1 to 1. */
const HAT_POSITIONS = [["up"], ["up", "right"], ["right"], ["down", "right"], ["down"], ["down", "left"], ["left"], ["up", "left"]];

/** Follows one pad's buttons and axes. */
export class PadReader {
  /** The codes that are down. @type {Set<string>} */
  down = new Set();
  /** The directions of axes that have been seen at rest. A pedal or a trigger rests at one end. @type {Set<string>} */
  #seenAtRest = new Set();
  /** The axes that are hat switches, which rest beyond the end of their range. @type {Set<number>} */
  #hats = new Set();

  /** @param {Pick<Gamepad, "index" | "id" | "mapping">} gamepad */
  constructor({ index, id = "", mapping }) {
    /** @type {Pad} */
    this.pad = { index, id, standard: mapping === "standard" };
  }

  /** Updates `down`. @param {Pick<Gamepad, "buttons" | "axes">} gamepad */
  read({ buttons, axes }) {
    const pressed = buttons.flatMap((button, i) => (button.pressed ? [`button ${i}`] : []));
    this.down = new Set([...pressed, ...axes.flatMap((value, axis) => this.#readAxis(axis, value))]);
  }

  /** @type {(axis: number, value: number) => string[]} */
  #readAxis(axis, value) {
    if (value > 1.1) this.#hats.add(axis);
    if (this.#hats.has(axis)) return (HAT_POSITIONS[Math.round((value + 1) * 3.5)] ?? []).map((direction) => `hat ${direction}`);
    return Object.entries({ [`axis ${axis} -`]: -value, [`axis ${axis} +`]: value }).flatMap(([code, tilt]) => {
      if (this.pad.standard || tilt < 0.2) this.#seenAtRest.add(code);
      const threshold = this.down.has(code) ? 0.35 : 0.5; // hysteresis, against jitter
      return this.#seenAtRest.has(code) && tilt > threshold ? [code] : [];
    });
  }
}

function connectedGamepads() {
  try {
    return [...navigator.getGamepads()].flatMap((gamepad) => (gamepad ? [gamepad] : []));
  } catch {
    return []; // the API is missing, or a frame's permissions policy forbids it
  }
}

/** Returns whether it took the press. @typedef {(pad: Pad, code: string) => boolean} Interceptor */

/** @type {Interceptor | null} */
let interceptor = null;

/** Offers each press to a function before the page acts on it. @param {Interceptor | null} take Null ends this. */
export function interceptPresses(take) {
  interceptor = take;
}

/** Polls for as long as a gamepad is connected. @param {GamepadHandlers} handlers */
export function watchGamepads(handlers) {
  /** @type {PadReader[]} */
  let readers = [];

  function poll() {
    const gamepads = connectedGamepads();
    const before = readers;
    readers = gamepads.map((gamepad) => before.find(({ pad }) => pad.index === gamepad.index && pad.id === (gamepad.id ?? "")) ?? new PadReader(gamepad));
    if (readers.length) requestAnimationFrame(poll);
    const gone = before.filter((reader) => !readers.includes(reader));
    for (const { pad, down } of gone) for (const code of down) handlers.release(pad, code);
    if (gone.length || readers.length !== before.length) handlers.change(readers.map(({ pad }) => pad));
    readers.forEach((reader, i) => {
      const { pad, down: wasDown } = reader;
      reader.read(gamepads[i]);
      for (const code of wasDown) if (!reader.down.has(code)) handlers.release(pad, code);
      for (const code of reader.down) if (!wasDown.has(code) && !interceptor?.(pad, code)) handlers.press(pad, code);
    });
  }

  addEventListener("gamepadconnected", ({ gamepad }) => {
    if (gamepad && gamepad.mapping !== "standard") handlers.unknownLayout();
    if (!readers.length) poll();
  });
  poll();
}
