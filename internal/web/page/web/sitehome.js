// The home page of an exported arcade, which shows before the rest of the page and the host have
// loaded. Its texts and covers are files that internal/web/export wrote.

import { addAsset } from "./assets.js";
import { byId } from "./dom.js";
import { setCover, showGames } from "./home.js";
import { language, onLanguageChange, t } from "./language.js";
import { toast } from "./notices.js";
import { isOn, preferenceEvents } from "./preferences.js";

/** @import {Game} from "./protocol.js" */
/** @import {Frame, Stage} from "./types.js" */

/** @typedef {{stage: Stage, frame: Frame}} Cover */
/** The games and their covers by language. @typedef {Record<string, {game: Game, cover: Cover, colorBlindCover: Cover}[]>} FrontPage */

/** @param {string} name */
async function load(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

const reportFailure = () => toast(t("The games' pictures could not be loaded."));

/** The cover that each game shows, or is loading. @type {Map<string, Cover>} */
const chosenCovers = new Map();

/** @param {FrontPage} front */
function showCovers(front) {
  front[language()].forEach(async ({ game: { name }, cover, colorBlindCover }) => {
    const chosen = isOn("colorBlind") ? colorBlindCover : cover;
    if (chosenCovers.get(name) === chosen) return;
    chosenCovers.set(name, chosen);
    try {
      const key = chosen.stage.assets[0].file_path;
      addAsset({ key, data: await (await load(key)).arrayBuffer() });
      if (chosenCovers.get(name) === chosen) await setCover(name, chosen.stage, chosen.frame);
    } catch {
      reportFailure();
    }
  });
}

/**
 * Shows the cards until the app has a screen of its own. A card is a link to a hash, which the app opens once the host is there.
 * @param {FrontPage} front
 */
function showCards(front) {
  const home = byId("home");
  const games = front[language()].map(({ game }) => game);
  const hasChosen = games.some(({ name }) => location.hash === `#${name}`);
  if (document.body.dataset.screen || (home.hidden && hasChosen)) return;
  home.hidden = false;
  showGames(games);
  for (const card of home.querySelectorAll("a")) card.setAttribute("aria-busy", String(card.hash === location.hash));
}

load("front/index.json").then((file) => file.json()).then((/** @type {FrontPage} */ front) => {
  const update = () => {
    showCards(front);
    showCovers(front);
  };
  update();
  onLanguageChange(update);
  preferenceEvents.addEventListener("change", update);
  addEventListener("hashchange", update);
}, reportFailure);
