// Turns standard gamepads into presses and releases of named buttons.

/** The names of the standard mapping's buttons. The shoulders double as north. */
const BUTTONS = ["south", "east", "west", "north", "north", "north", "", "", "select", "start", "", "", "up", "down", "left", "right"];

/**
 * Polls for as long as a gamepad is connected.
 * @param {(holder: string, name: string, stick: boolean) => void} pressed
 * @param {(holder: string) => void} released
 */
export function watchGamepads(pressed, released) {
  /** @type {Map<string, string>} */
  let before = new Map();
  let polling = false;

  function poll() {
    const pads = (navigator.getGamepads?.() ?? []).flatMap((pad) => (pad ? [pad] : []));
    /** @type {Map<string, string>} */
    const now = new Map();
    for (const { index, buttons, axes } of pads) {
      buttons.forEach((button, i) => button.pressed && BUTTONS[i] && now.set(`pad ${index} ${i}`, BUTTONS[i]));
      for (const [name, tilt] of Object.entries({ left: -axes[0], right: axes[0], up: -axes[1], down: axes[1] })) {
        const holder = `stick ${index} ${name}`;
        if (tilt > (before.has(holder) ? 0.35 : 0.5)) now.set(holder, name); // two thresholds stop chatter
      }
    }
    for (const holder of before.keys()) if (!now.has(holder)) released(holder);
    for (const [holder, name] of now) if (!before.has(holder)) pressed(holder, name, holder.startsWith("stick"));
    before = now;
    polling = pads.length > 0;
    if (polling) requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", () => polling || poll());
  poll();
}
