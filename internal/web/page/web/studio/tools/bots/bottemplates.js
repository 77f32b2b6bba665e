// The choices for a new bot: one for each of the host's games, and one for a script.

import { button, el } from "../../../dom.js";
import { t } from "../../../language.js";
import { fetchContent } from "../../content.js";
import { showDialog } from "../../dialog.js";
import { listProjects, loadDraft, templates } from "../storage/library.js";

/** @import {App} from "../../../app.js" */
/** @import {ProjectData} from "../../project.js" */

/** @returns {Promise<{games: Record<string, string | undefined>, script: string}>} */
const fetchStarters = async () => (await fetchContent("bots.json")).json();

/** @param {App} app */
export function addBotTemplates(app) {
  const add = () => {
    for (const { name } of app.arcade.botGames ?? []) {
      const game = () => app.arcade.botGames?.find((game) => game.name === name)?.title ?? name;
      templates.push({ id: `bot-for-${name}`, group: "bot", title: game, create: async () => {
        const { games, script } = await fetchStarters();
        return { name: t("Bot for {game}", { game: game() }), main: "bot.py", bot: { game: name }, files: { "bot.py": games[name] ?? script.replaceAll(/\bGAME\b/g, () => name) } };
      } });
    }
    templates.push({ id: "bot-for-a-script", group: "bot", title: () => t("A script…"), create: () => botForScript(app) });
  };
  app.addEventListener("projects", add, { once: true });
}

/**
 * Asks for a game, and returns a project with a copy of its files and a starter bot.
 * @param {App} app
 * @returns {Promise<ProjectData>}
 */
async function botForScript(app) {
  const [{ script }, { name, main, files }] = await Promise.all([fetchStarters(), chooseGame(app)]);
  let bot = "bot.py";
  for (let n = 2; Object.keys(files).some((file) => file.toLowerCase() === bot); n++) bot = `bot${n}.py`;
  const text = script.replaceAll("bot.py", bot).replaceAll(/\bGAME\b/g, () => main);
  return { name: t("Bot for {game}", { game: name }), main: bot, bot: { game: main }, files: { ...files, [bot]: text } };
}

/**
 * Fails with an empty message if the user chooses none.
 * @param {App} app
 * @returns {Promise<ProjectData>}
 */
async function chooseGame({ workspace: { project } }) {
  const others = (await listProjects()).projects.filter(({ id, deleted }) => !deleted && id !== project?.id);
  const own = [project?.data, ...await Promise.all(others.map(({ id }) => loadDraft(id)))];
  const lessons = await Promise.all(templates.filter(({ group }) => group === "lesson").map((lesson) => lesson.create()));
  return new Promise((resolve, reject) => {
    /** @type {(title: string, projects: (ProjectData | null | undefined)[]) => HTMLElement[]} */
    const group = (title, projects) => {
      const buttons = projects.flatMap((data) => (data && !data.bot ? [button(data.name, () => {
        resolve(data);
        dialog.close();
      })] : []));
      return buttons.length ? [el("h3", {}, title), el("div", { className: "actions", role: "group", "aria-label": title }, ...buttons)] : [];
    };
    const dialog = showDialog(t("Which game will the bot play?"), "bot-game", el("p", {}, t("The game's files are copied into the bot's project.")),
      ...group(t("Your games"), own), ...group(t("Lessons"), lessons));
    dialog.addEventListener("close", () => reject(new Error("")));
  });
}
