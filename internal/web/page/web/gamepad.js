// Turns standard gamepads into presses and releases of named buttons.

/** The names of the standard mapping's buttons. Both shoulder buttons also act as north. */
const BUTTONS = ["south", "east", "west", "north", "north", "north", "", "", "select", "start", "", "", "up", "down", "left", "right"];

/**
 * Polls for as long as a gamepad is connected.
 * @param {(source: string, name: string, stick: boolean) => void} onPress
 * @param {(source: string) => void} onRelease
 */
export function watchGamepads(onPress, onRelease) {
  /** @type {Map<string, string>} */
  let before = new Map();
  let polling = false;

  function poll() {
    const pads = (navigator.getGamepads?.() ?? []).flatMap((pad) => (pad ? [pad] : []));
    /** @type {Map<string, string>} */
    const now = new Map();
    for (const { index, buttons, axes } of pads) {
      buttons.forEach((button, i) => {
        if (button.pressed && BUTTONS[i]) now.set(`pad ${index} ${i}`, BUTTONS[i]);
      });
      for (const [name, tilt] of Object.entries({ left: -axes[0], right: axes[0], up: -axes[1], down: axes[1] })) {
        const source = `stick ${index} ${name}`;
        if (tilt > (before.has(source) ? 0.35 : 0.5)) now.set(source, name); // hysteresis, against jitter near the threshold
      }
    }
    for (const source of before.keys()) if (!now.has(source)) onRelease(source);
    for (const [holder, name] of now) if (!before.has(holder)) onPress(holder, name, holder.startsWith("stick"));
    before = now;
    polling = pads.length > 0;
    if (polling) requestAnimationFrame(poll);
  }

  addEventListener("gamepadconnected", () => {
    if (!polling) poll();
  });
  poll();
}
