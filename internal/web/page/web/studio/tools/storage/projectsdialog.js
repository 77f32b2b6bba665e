// The dialog that lists the browser's projects, and makes new ones.

import { button, el, saveBlob, setChildren } from "../../../dom.js";
import { problemOf } from "../../../indexeddb.js";
import { t } from "../../../language.js";
import { countDamaged, readDamaged } from "./database.js";
import { showDialog } from "../../dialog.js";
import { addProject, createProject, eraseProject, libraryEvents, listProjects, loadProject, savers, setDeleted, templates } from "./library.js";
import { formatMoment, problemText } from "./savestatus.js";
import { usualProject } from "../start.js";
import { toBase64 } from "../../base64.js";

/** @import {App} from "../../../app.js" */
/** @import {Summary, Template} from "./library.js" */

const MAX_NAME_LENGTH = 80;

/** Other ways to get a project. Each makes its control for the dialog that is being shown. @type {((dialog: HTMLDialogElement) => HTMLElement)[]} */
export const projectSources = [];

export class ProjectsDialog {
  #app;
  #dialog;
  #message = el("p", { className: "problem", role: "alert" });
  #list = el("ul", { tabIndex: -1 });
  #deletedList = el("ul", {});
  #deleted = el("details", { hidden: true }, el("summary", {}, t("Deleted projects")), this.#deletedList);
  #damaged = button(t("Download the damaged data"), () => this.#attempt(downloadDamaged));
  /** @type {Summary[]} */
  #projects = [];

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#damaged.hidden = true;
    const sources = el("div", { className: "actions" });
    this.#dialog = showDialog(t("Projects"), "library projects", this.#message,
      el("section", {}, el("h3", {}, t("Your projects")), this.#list, this.#deleted, sources, this.#damaged,
        el("small", {}, t("Projects are kept only in this browser. Download those that matter to you."))),
      el("section", {}, ...this.#templateGroup("game", t("New game")), ...this.#templateGroup("lesson", t("New from a lesson")), ...this.#templateGroup("bot", t("New bot"))));
    setChildren(sources, ...projectSources.map((source) => source(this.#dialog)));
    const refresh = () => this.#dialog.querySelector("form") ?? this.#render();
    libraryEvents.addEventListener("list", refresh);
    this.#dialog.addEventListener("close", () => libraryEvents.removeEventListener("list", refresh));
    void this.#render();
  }

  /**
   * @param {Template["group"]} group
   * @param {string} title
   */
  #templateGroup(group, title) {
    const buttons = templates.filter((template) => template.group === group).map((template) => button(template.title(), () => this.#attempt(async () => {
      const data = await template.create();
      if (!this.#dialog.open) return; // a second click
      this.#dialog.close();
      await addProject(this.#app, { ...data, name: this.#freeName(data.name) });
    })));
    return buttons.length ? [el("h3", {}, title), el("div", { className: "actions", role: "group", "aria-label": title }, ...buttons)] : [];
  }

  /** Numbers a name if a project has it already. @param {string} name */
  #freeName(name) {
    const isTaken = (/** @type {string} */ wanted) => this.#projects.some((project) => project.name === wanted);
    let free = name;
    for (let n = 2; isTaken(free); n++) free = `${name} ${n}`;
    return free;
  }

  /** Does something, and then shows the list again, with any failure. @param {() => Promise<unknown>} action */
  async #attempt(action) {
    const failure = await action().then(() => "", (error) => (error instanceof DOMException ? problemText(problemOf(error)) : error.message));
    if (this.#dialog.open) await this.#render(failure);
  }

  async #render(failure = "") {
    const { projects, problem } = await listProjects();
    const open = this.#app.workspace.project;
    this.#projects = projects;
    const inUse = projects.filter(({ id, deleted }) => !deleted || id === open?.id);
    const deleted = projects.filter((project) => !inUse.includes(project));
    if (open?.place === "browser" && !inUse.some(({ id }) => id === open.id)) inUse.unshift({ id: open.id, name: open.details.name, changed: 0, deleted: 0 });
    const saveProblem = [...savers.values()].map((saver) => saver.problem ?? (saver.skipsVersions ? "full" : null)).find(Boolean);
    const shownProblem = problem ?? saveProblem;
    const focused = this.#dialog.querySelector("li :focus")?.closest("li");
    setChildren(this.#message, failure || (shownProblem && problemText(shownProblem)));
    setChildren(this.#list, ...inUse.map((project) => this.#row(project, saveProblem === "full")));
    setChildren(this.#deletedList, ...deleted.map((project) => el("li", { "data-id": project.id }, el("span", { className: "name" }, project.name),
      this.#action(t("Restore"), project, () => this.#attempt(() => setDeleted(project.id, false))), this.#eraseButton(project))));
    this.#deleted.hidden = !deleted.length;
    if (focused) (this.#dialog.querySelector(`li[data-id="${CSS.escape(focused.dataset.id ?? "")}"]`)?.querySelector("button") ?? this.#list).focus();
    this.#damaged.hidden = !(await countDamaged().catch(() => 0));
  }

  /**
   * @param {Summary} project
   * @param {boolean} isFull Whether storage is full, when moving a project to the deleted ones would not help.
   */
  #row(project, isFull) {
    const { id, name, changed } = project;
    const isOpen = id === this.#app.workspace.project?.id;
    const open = el("button", { className: "name", "aria-current": String(isOpen), onclick: () => this.#attempt(async () => {
      if (!isOpen) this.#app.workspace.open(await loadProject(id));
      this.#dialog.close();
    }) }, el("bdi", {}, name), el("small", {}, changed ? formatMoment(changed) : t("Not changed yet")));
    const row = el("li", { "data-id": id }, open,
      this.#action(t("Rename"), project, () => this.#rename(row, project)),
      this.#action(t("Duplicate"), project, () => this.#attempt(async () => {
        const { data } = await loadProject(id);
        await savers.get(createProject({ ...data, name: this.#freeName(t("{name} (copy)", { name })) }))?.sync();
      })),
      changed > 0 && (isFull ? this.#eraseButton(project) : this.#action(t("Delete"), project, () => this.#attempt(async () => {
        await setDeleted(id, true);
        await this.#leave(id);
        this.#deleted.open = true;
      }))));
    return row;
  }

  /**
   * @param {string} text
   * @param {Summary} project
   * @param {() => void} onclick
   */
  #action(text, { name }, onclick) {
    return el("button", { type: "button", "aria-label": `${text}: ${name}`, onclick }, text);
  }

  /** @param {Summary} project */
  #eraseButton(project) {
    const erase = this.#action(t("Delete for good"), project, () => {
      const cancel = button(t("Keep it"), () => this.#render());
      const confirm = button(t("Delete for good"), () => this.#attempt(async () => {
        await eraseProject(project.id);
        await this.#leave(project.id);
      }), "danger");
      // Cancel takes the place of the button that was pressed, so that a double click deletes nothing.
      erase.parentElement?.replaceChildren(el("span", { className: "name" }, t("{name} and its versions cannot be brought back.", { name: project.name })), confirm, cancel);
      cancel.focus();
    });
    return erase;
  }

  /** Opens another project if this one is open. @param {string} id */
  async #leave(id) {
    const { workspace } = this.#app;
    if (workspace.project?.id === id) workspace.open(await usualProject(this.#app, id));
  }

  /**
   * @param {HTMLElement} row
   * @param {Summary} project
   */
  #rename(row, { id, name }) {
    const input = el("input", { type: "text", value: name, required: true, pattern: ".*\\S.*", maxLength: MAX_NAME_LENGTH, "aria-label": t("The project's name") });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      void this.#attempt(async () => {
        const project = await loadProject(id);
        project.setDetails({ name: input.value.trim() });
        await savers.get(project)?.sync();
      });
    };
    setChildren(row, el("form", { onsubmit }, input, el("button", { className: "primary" }, t("Rename")), button(t("Cancel"), () => this.#render())));
    input.focus();
    input.select();
  }
}

async function downloadDamaged() {
  const text = JSON.stringify(await readDamaged(), (_, value) => (value instanceof Uint8Array ? { base64: toBase64(value) } : value), 1);
  saveBlob("playfield-damaged.json", new Blob([text], { type: "application/json" }));
}
