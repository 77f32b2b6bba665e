// Turns gamepads into presses and releases of named buttons.

/** The names of the standard mapping's buttons. Both shoulder buttons also act as north. */
const BUTTONS = ["south", "east", "west", "north", "north", "north", "", "", "select", "start", "", "", "up", "down", "left", "right"];

/** On a pad with another mapping, any later button could be anything, and must not restart the game. */
const UNMAPPED_BUTTONS = BUTTONS.slice(0, 4);

function connectedPads() {
  try {
    return [...navigator.getGamepads()].flatMap((pad) => (pad ? [pad] : []));
  } catch {
    return []; // the API is missing, or a frame's permissions policy forbids it
  }
}

/**
 * @typedef {object} GamepadHandlers
 * @property {(source: string, name: string, stick: boolean) => void} press
 * @property {(source: string) => void} release
 * @property {() => void} unknownLayout Called when a pad without the standard mapping is connected.
 */

/** Polls for as long as a gamepad is connected. @param {GamepadHandlers} handlers */
export function watchGamepads(handlers) {
  /** Axes that have been seen near their centre. A pedal or a throttle rests at one end. @type {Set<string>} */
  const centredAxes = new Set();
  /** @type {Map<string, string>} */
  let before = new Map();
  let polling = false;

  function poll() {
    const pads = connectedPads();
    /** @type {Map<string, string>} */
    const now = new Map();
    for (const { index, buttons, axes, mapping } of pads) {
      const names = mapping === "standard" ? BUTTONS : UNMAPPED_BUTTONS;
      const [x, y] = [0, 1].map((axis) => {
        if (mapping === "standard" || Math.abs(axes[axis]) < 0.2) centredAxes.add(`${index} ${axis}`);
        return centredAxes.has(`${index} ${axis}`) ? axes[axis] : 0;
      });
      buttons.forEach((button, i) => {
        if (button.pressed && names[i]) now.set(`pad ${index} ${i}`, names[i]);
      });
      for (const [name, tilt] of Object.entries({ left: -x, right: x, up: -y, down: y })) {
        const source = `stick ${index} ${name}`;
        if (tilt > (before.has(source) ? 0.35 : 0.5)) now.set(source, name); // hysteresis, against jitter near the threshold
      }
    }
    for (const source of before.keys()) if (!now.has(source)) handlers.release(source);
    for (const [source, name] of now) if (!before.has(source)) handlers.press(source, name, source.startsWith("stick"));
    before = now;
    polling = pads.length > 0;
    if (polling) requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", ({ gamepad }) => {
    if (gamepad && gamepad.mapping !== "standard") handlers.unknownLayout();
    if (!polling) poll();
  });
  poll();
}
