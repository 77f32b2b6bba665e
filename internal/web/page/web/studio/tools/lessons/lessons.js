// Offers the lessons, and shows the open project's beside its code.

import { button, el } from "../../../dom.js";
import { onLanguageChange, t } from "../../../language.js";
import { fetchCourse, lessonData, lessonOf, titleOf } from "./course.js";
import { showDialog } from "../../dialog.js";
import { LessonPane } from "./lessonpane.js";
import { addProject, listProjects, loadProject, templates } from "../storage/library.js";

/** @import {App} from "../../../app.js" */
/** @import {Course, Lesson} from "./course.js" */

/** The lessons are fetched when a project opens, since a site of one game has none. @param {App} app */
export function addLessons(app) {
  const toggle = el("button", { type: "button", hidden: true });
  toggle.onmousedown = (event) => event.preventDefault(); // the keys stay with the game or the code
  app.studio.toolbar.append(toggle);
  let requested = false;
  app.workspace.on("open", () => {
    if (requested || !app.workspace.project || app.workspace.project.place === "host") return;
    requested = true;
    fetchCourse().then((course) => offerLessons(app, course, toggle), (error) => {
      requested = false;
      app.toast(error.message);
    });
  });
}

/**
 * @param {App} app
 * @param {Course} course
 * @param {HTMLButtonElement} toggle Shows the project's lesson, or else the list.
 */
function offerLessons(app, course, toggle) {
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
  const list = () => showList(course, open);
  const pane = new LessonPane(course, { open, list, close: () => setShown(false) });
  toggle.onclick = () => (lesson ? setShown(!shown) : list());

  /** @param {boolean} show */
  function setShown(show) {
    shown = show;
    const { project } = workspace;
    pane.show(shown ? lesson : undefined, project?.place === "folder" && lessonOf(course, project) !== lesson);
    toggle.hidden = !project || project.readOnly;
    toggle.textContent = lesson ? t("Lesson") : t("Lessons");
    if (lesson) toggle.setAttribute("aria-expanded", String(shown));
    else toggle.removeAttribute("aria-expanded");
  }

  const followProject = () => {
    const { project } = workspace;
    lesson = project && !project.readOnly ? lessonOf(course, project) : undefined;
    setShown(Boolean(project?.details.lesson));
  };
  workspace.on("open", followProject);
  onLanguageChange(() => setShown(shown));
  followProject();
  for (const each of course.lessons) {
    templates.push({ id: each.id, group: "lesson", title: () => titleOf(each), create: async () => lessonData(each) });
  }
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
  else await addProject(app, lessonData(lesson));
}

/**
 * @param {Course} course
 * @param {(lesson: Lesson) => unknown} choose
 */
function showList({ lessons }, choose) {
  const dialog = showDialog(t("Lessons"), "lessons",
    el("p", {}, t("Take them in order. Their text is in English.")),
    ...lessons.map((lesson) => button(titleOf(lesson), () => {
      dialog.close();
      choose(lesson);
    })));
}
