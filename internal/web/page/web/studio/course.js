// The lessons, in order. internal/web/studio/content has their code and text.

import { t } from "../language.js";
import { fetchContent } from "./content.js";

/** @import {Project, ProjectData} from "./project.js" */

/** @typedef {{id: string, title: () => string, botGame?: string}} Lesson */

/** @type {Lesson[]} */
export const LESSONS = [
  { id: "1-square", title: () => t("1. A square that moves") },
  { id: "2-shooter", title: () => t("2. Five bullets") },
  { id: "3-playfield", title: () => t("3. A playfield") },
  { id: "4-blocks", title: () => t("4. Falling blocks") },
  { id: "5-walker", title: () => t("5. A walker") },
  { id: "6-classes", title: () => t("6. Classes") },
  { id: "bot-1-shooter", title: () => t("Bot 1. Shooter by rules"), botGame: "shooter" },
  { id: "bot-2-blocks", title: () => t("Bot 2. Blocks by weighing placements"), botGame: "blocks" },
];

/** A piece of a lesson's text. @typedef {string | {tag: keyof HTMLElementTagNameMap, class?: string, children?: Piece[]}} Piece */

/** @type {{introduction: Piece[], lessons: Record<string, {code: string, text: Piece[], commands: string}>} | undefined} */
let content;

/** Returns a lesson's code and text. It fails with a message for the user. @param {Lesson} lesson */
export async function loadLesson({ id, botGame }) {
  const { introduction, lessons } = content ?? /** @type {NonNullable<typeof content>} */ (await (await fetchContent("lessons.json")).json());
  content = { introduction, lessons };
  return { ...lessons[id], introduction: botGame ? null : introduction };
}

/**
 * @param {Lesson} lesson
 * @returns {Promise<ProjectData>}
 */
export async function lessonData(lesson) {
  const { code } = await loadLesson(lesson);
  const main = lesson.botGame ? "bot.py" : "game.py";
  return { name: lesson.title(), main, lesson: lesson.id, ...(lesson.botGame && { bot: { game: lesson.botGame } }), files: { [main]: code } };
}

/** Returns the lesson that a project was made from. A file from "playfield new" says so in its first line. @param {Project} project */
export function lessonOf(project) {
  const { lesson, main } = project.details;
  if (lesson) return LESSONS.find(({ id }) => id === lesson);
  const script = project.read(main);
  const [, number] = (typeof script === "string" && /\.py$/i.test(main) && /^# Lesson (\d+):/.exec(script)) || [];
  return LESSONS.find(({ id }) => id.startsWith(`${number}-`));
}
