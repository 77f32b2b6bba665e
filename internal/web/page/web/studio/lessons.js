// Offers the lessons, and shows the open project's beside its code.

import { button, el } from "../dom.js";
import { onLanguageChange, t } from "../language.js";
import { LESSONS, lessonData, lessonOf } from "./course.js";
import { showDialog } from "./dialog.js";
import { LessonPane } from "./lessonpane.js";
import { addProject, listProjects, loadProject, templates } from "./library.js";

/** @import {App} from "../app.js" */
/** @import {Lesson} from "./course.js" */

/** @param {App} app */
export function addLessons(app) {
  const { workspace } = app;
  /** @type {Lesson | undefined} */
  let lesson;
  let shown = false;
  let opening = false;

  const open = async (/** @type {Lesson} */ chosen) => {
    if (workspace.project?.place === "folder") { // the host runs no other project, so only the text can change
      lesson = chosen;
      setShown(true);
    } else if (!opening) { // a double click must not make two projects
      opening = true;
      await openLesson(app, chosen).catch((error) => app.toast(error.message));
      opening = false;
    }
  };
  const list = () => showList(open);
  const pane = new LessonPane({ open, list, close: () => setShown(false) });
  const toggle = button("", () => (lesson ? setShown(!shown) : list()));
  toggle.onmousedown = (event) => event.preventDefault(); // the keys stay with the game or the code

  /** @param {boolean} show */
  function setShown(show) {
    shown = show;
    const { project } = workspace;
    pane.show(shown ? lesson : undefined, project?.place === "folder" && lessonOf(project) !== lesson);
    toggle.hidden = !project || project.readOnly;
    toggle.textContent = lesson ? t("Lesson") : t("Lessons");
    if (lesson) toggle.setAttribute("aria-expanded", String(shown));
    else toggle.removeAttribute("aria-expanded");
  }

  workspace.on("open", () => {
    const { project } = workspace;
    lesson = project && !project.readOnly ? lessonOf(project) : undefined;
    setShown(Boolean(project?.details.lesson));
  });
  onLanguageChange(() => setShown(shown));
  setShown(false);
  app.studio.toolbar.append(toggle);
  for (const each of LESSONS) templates.push({ id: each.id, group: "lesson", title: each.title, create: () => lessonData(each), open: () => open(each) });
}

/**
 * Opens the project in which a lesson was last worked on, or else makes one.
 * @param {App} app
 * @param {Lesson} lesson
 */
async function openLesson(app, lesson) {
  const { projects } = await listProjects();
  const begun = projects.find((project) => project.lesson === lesson.id && !project.deleted);
  if (begun) app.workspace.open(await loadProject(begun.id));
  else await addProject(app, await lessonData(lesson));
}

/** @param {(lesson: Lesson) => unknown} choose */
function showList(choose) {
  const dialog = showDialog(t("Lessons"), "lessons",
    el("p", {}, t("Take them in order. Their text is in English.")),
    ...LESSONS.map((lesson) => button(lesson.title(), () => {
      dialog.close();
      choose(lesson);
    })));
}
