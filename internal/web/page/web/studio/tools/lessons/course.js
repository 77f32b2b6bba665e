// The lessons, which internal/web/studio/content makes from the manual and the examples.

import { language } from "../../../language.js";
import { fetchContent } from "../../content.js";

/** @import {Project, ProjectData} from "../../project.js" */

/** A piece of a lesson's text. @typedef {string | {tag: keyof HTMLElementTagNameMap, class?: string, children?: Piece[]}} Piece */
/** @typedef {{id: string, titles: Record<string, string>, botGame?: string, code: string, text: Piece[], commands: string}} Lesson */
/** @typedef {{introduction: Piece[], lessons: Lesson[]}} Course */

/** It fails with a message for the user. @returns {Promise<Course>} */
export const fetchCourse = async () => (await fetchContent("lessons.json")).json();

/** @param {Lesson} lesson */
export const titleOf = (lesson) => lesson.titles[language()];

/**
 * @param {Lesson} lesson
 * @returns {ProjectData}
 */
export function lessonData(lesson) {
  const main = lesson.botGame ? "bot.py" : "game.py";
  return { name: titleOf(lesson), main, lesson: lesson.id, ...(lesson.botGame && { bot: { game: lesson.botGame } }), files: { [main]: lesson.code } };
}

/**
 * Returns the lesson that a project was made from. A file from "playfield new" says so in its first line.
 * @param {Course} course
 * @param {Project} project
 */
export function lessonOf({ lessons }, project) {
  const { lesson, main } = project.details;
  if (lesson) return lessons.find(({ id }) => id === lesson);
  const script = project.read(main);
  const [, number] = (typeof script === "string" && /\.py$/i.test(main) && /^# Lesson (\d+):/.exec(script)) || [];
  return lessons.find(({ id }) => id.startsWith(`${number}-`));
}
