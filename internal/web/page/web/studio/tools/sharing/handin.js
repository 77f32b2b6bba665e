// Hands a bot in, where a class server serves the studio. internal/class/site is the other half.

import { button, el, setChildren, translatedText } from "../../../dom.js";
import { language, t } from "../../../language.js";
import { showDialog } from "../../dialog.js";
import { fileStem, projectZip } from "./zip.js";

/** @import {App} from "../../../app.js" */
/** @import {Project} from "../../project.js" */

/** @param {App} app */
export function addHandIn({ workspace, studio }) {
  if (!("class" in document.body.dataset)) return;
  const handIn = el("button", { type: "button", hidden: true, onclick: () => workspace.project && showHandInDialog(workspace.project) },
    translatedText(() => t("Hand in")));
  studio.toolbar.append(handIn);
  workspace.on("open", () => {
    handIn.hidden = workspace.project?.place !== "browser";
  });
}

/** Returns the server's answer, or throws its reason. @type {(path: string, body?: FormData) => Promise<any>} */
async function ask(path, body) {
  const headers = { Accept: "application/json", "Accept-Language": language() };
  const answer = await fetch(path, { method: body ? "POST" : "GET", headers, body }).then((response) => response.json())
    .catch(() => ({ error: t("The class's server does not answer. Try again in a moment.") }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** @type {(path: string, text: string) => HTMLElement} */
const link = (path, text) => el("a", { href: path, target: "_blank" }, text);

/** @param {Project} project */
async function showHandInDialog(project) {
  const [choices, status] = [el("section", {}), el("p", { role: "status" })];
  /** @param {Error} error */
  const fail = ({ message }) => setChildren(status, el("span", { className: "warning" }, message), " ", link("/", t("Open the class's page")));
  /** @param {number} assignment */
  const send = async (assignment) => {
    choices.inert = true;
    setChildren(status, t("Packing…"));
    try {
      const form = new FormData();
      form.append("file", await projectZip(project.data), `${fileStem(project)}.zip`);
      const { version, page } = await ask(`/assignments/${assignment}/versions`, form);
      setChildren(choices);
      setChildren(status, t("Version {number} is stored.", { number: version }), " ", link(page, t("See its result")));
    } finally {
      choices.inert = false;
      status.querySelector("a")?.focus();
    }
  };
  showDialog(t("Hand in"), "share", choices, status);
  if (!project.details.bot) {
    setChildren(status, t("Only a bot can be handed in. Start one under Projects."));
    return;
  }
  await ask("/assignments").then((/** @type {{student: string, assignments: {id: number, title: string}[]}} */ { student, assignments }) => {
    setChildren(choices,
      el("p", {}, assignments.length ? t("Hand in {project} as {student}, for:", { project: project.details.name, student }) : t("No assignment is open.")),
      ...assignments.map(({ id, title }) => button(title, () => void send(id).catch(fail), "primary")));
  }, fail);
}
