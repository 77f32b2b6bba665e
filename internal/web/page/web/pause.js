// The bar of a paused game.

import { button, el } from "./dom.js";
import { t } from "./language.js";
import { mainButton } from "./overlay.js";
import { positionLinkButton } from "./title/link.js";

/** @import {App} from "./app.js" */
/** @import {Panel} from "./overlay.js" */

/** @type {(app: App) => Panel} */
export function pausePanel(app) {
  return {
    name: "pause",
    title: t("Paused"),
    submit: () => app.pause(false),
    back: () => app.pause(false),
    content: [
      el("div", { className: "row" },
        mainButton(t("Resume")),
        button(t("Restart"), () => app.restart(), "discards"),
        button(t("Settings"), () => app.showSettings()),
        positionLinkButton(app),
        button(t("Quit"), () => app.send({ type: "quit" }), "discards")),
    ],
  };
}
