import assert from "node:assert/strict";
import { test } from "node:test";
import { Bindings, withCustomKeys } from "../internal/web/page/web/bindings.js";
import { PadReader } from "../internal/web/page/web/gamepad.js";
import { PadOwners } from "../internal/web/page/web/padowners.js";
import { GameSettings } from "../internal/web/page/web/preferences.js";
import { sharedBindings } from "../internal/web/page/web/sharedkeys.js";

const COMMANDS = Object.entries({ pause: "P", restart: "R", mute: "M", up: "I", left: "J", down: "K", right: "L", out: "U", in: "O", layers: "H" })
  .map(([name, letter]) => ({ name: `:${name}`, keys: [`Key${letter}`] }));
const action = (name, button = "", more = {}) => ({ name, button, keys: [], ...more });
const shared = (actions, people, custom = {}) =>
  Object.fromEntries(sharedBindings(actions, COMMANDS, people, new Map(Object.entries(custom))).map(({ name, keys }) => [name, keys.join()]));

test("with twelve actions and up to four people, everything has a key of its own", () => {
  const actions = [..."abcd"].map((name) => action(name)).concat(["left", "right", "up", "down", "south", "east", "west", "north"].map((place) => action(place, place)));
  for (const people of [2, 3, 4]) {
    const keys = shared(actions, people);
    assert.equal(new Set(Object.values(keys).filter(Boolean)).size, actions.length * people + COMMANDS.length);
    assert.deepEqual([keys["1/up"], keys["2/up"], keys[":pause"], keys[":up"]], ["KeyW", "ArrowUp", "KeyP", people === 2 ? "KeyI" : "Digit8"]);
  }
});

test("an action without a button follows its usual key, and a spare one gets no other", () => {
  const spare = (name, key) => action(name, "", { keys: [key], spare: true });
  const keys = shared([action("x", "", { keys: ["KeyX"] }), spare("a", "KeyA"), spare("left", "ArrowLeft"), spare("space", "Space"), spare("z", "KeyZ")], 2);
  assert.deepEqual(["x", "a", "left", "space", "z"].map((name) => keys[`2/${name}`]), ["Slash", "", "ArrowLeft", "Period", ""]);
});

test("a default gives way to a key that was chosen before its person came", () => {
  const keys = shared([action("up", "up")], 3, { "1/up": ["KeyI"], "2/up": [] });
  assert.deepEqual([keys["1/up"], keys["2/up"], keys["3/up"]], ["KeyI", "", "KeyU"]);
});

test("actions of different modes may share a key, and each mode lists only its own", () => {
  const defaults = [{ name: "jump", keys: ["Space"], modes: ["run"] }, { name: "dig", keys: ["Space"], modes: ["walk"] }, { name: ":pause", keys: ["KeyP"] }];
  const keymap = (mode) => new Bindings("test", mode, (custom) => withCustomKeys(defaults, custom));
  const lists = () => ["run", "walk"].map((mode) => keymap(mode).list.map(({ name, keys }) => `${name}=${keys}`).join(" "));
  assert.deepEqual(lists(), ["jump=Space :pause=KeyP", "dig=Space :pause=KeyP"]);
  keymap("run").bind(keymap("run").find("KeyP"), 0, "Space");
  assert.deepEqual(lists(), ["jump= :pause=Space", "dig= :pause=Space"]);
});

test("pads go to the last people, stay with them, and come back to whoever lost them", () => {
  const [a, b, c] = ["a", "b", "c"].map((id, index) => ({ id, index }));
  const owners = new PadOwners(3, [a, b]);
  const after = (...connected) => {
    owners.connect(connected);
    return owners.pads.map((pad) => pad?.id ?? "-").join("");
  };
  assert.deepEqual([after(a, b), after(b), after(), after({ ...a, index: 1 }), after(c)], ["-ab", "--b", "---", "-a-", "-c-"]);
  const swapped = new PadOwners(2, [a, b, c]);
  swapped.give(0, b);
  assert.deepEqual(swapped.pads, [b, a]);
});

test("an unknown pad's pedal is not held at rest, and its hat switch has diagonals", () => {
  const reader = new PadReader({ index: 0, id: "", mapping: "" });
  const read = (...axes) => {
    reader.read({ buttons: [], axes });
    return [...reader.down].join();
  };
  assert.deepEqual([read(-1, 3.29), read(1, -0.71), read(0.4, 1), read(0.3, 1.29)], ["", "axis 0 +,hat up,hat right", "axis 0 +,hat up,hat left", ""]);
});

test("each person gets their part of a list from the command line, until they change it", () => {
  const das = { name: "das", type: "int", default: "166", max: 500, preference: true, per_player: true };
  const settings = new GameSettings({ name: "game", settings: [das] }, { das: "90,70" });
  assert.deepEqual(settings.values({ withMode: true }), { das: "90,70" });
  settings.set(das, "50");
  assert.deepEqual([0, 1, 2].map((person) => settings.get(das, person)), ["50", "70", "70"]);
});
