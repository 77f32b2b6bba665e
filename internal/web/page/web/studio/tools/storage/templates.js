// The games that a new project can start from.

import { t } from "../../../language.js";
import { fetchContent } from "../../content.js";

/** @import {Template} from "./library.js" */

const EMPTY_PYGAME_ZERO = `import pgzrun

WIDTH = 800
HEIGHT = 600

# update runs 60 times a second.
def update():
    pass

# draw paints the picture after each update.
def draw():
    screen.fill("midnightblue")
    screen.draw.text("Your game goes here", center=(WIDTH / 2, HEIGHT / 2), fontsize=48)

pgzrun.go()
`;

/** @param {string} script */
const gameFrom = (script) => ({ name: t("My game"), main: "game.py", files: { "game.py": script } });

/** @type {Template} */
export const starter = {
  id: "starter", group: "game", title: () => t("Starter game"),
  create: async () => gameFrom(await (await fetchContent("starter.py")).text()),
};

/** @type {Template} */
export const emptyPygameZero = { id: "pgzero", group: "game", title: () => t("Empty Pygame Zero game"), create: async () => gameFrom(EMPTY_PYGAME_ZERO) };
