// The dialog that lists a project's files.

import { button, el, icon, setChildren, translatedText } from "../../../dom.js";
import { t } from "../../../language.js";
import { addFiles } from "./addfiles.js";
import { checkNewName, createTextFile, deleteFiles, isRun, renameFile } from "./fileactions.js";
import { baseName, frameNames, freeName, splitName } from "./filenames.js";
import { askName, codeLine, showProjectDialog, SoundPreview, StatusLine, toolButton } from "./fileparts.js";
import { formatSize, totalSize, writeFiles } from "./filesize.js";
import { frameFiles } from "../pixels/picturefiles.js";
import { editPicture } from "../pixels/pixeleditor.js";
import { makePicture } from "../pixels/pixels.js";
import { kindOf, toBytes } from "../../project.js";
import { copyStandIns } from "./stock.js";
import { showStockArt } from "./stockdialog.js";
import { fileCode, isPygameZero } from "./usage.js";

/** @import {App} from "../../../app.js" */
/** @import {Project} from "../../project.js" */

const NEW_PICTURE_SIDE = 32;
const ICONS = { script: "code", sound: "play", font: "pencil", map: "layers", data: "rectangle", image: "" };

/** @param {App} app */
export function addFilesButton(app) {
  const { workspace } = app;
  const open = el("button", { type: "button", hidden: true, onclick: () => workspace.project && new FilesDialog(app, workspace.project) }, translatedText(() => t("Files")));
  workspace.on("open", () => (open.hidden = workspace.project?.readOnly ?? true));
  app.studio.toolbar.append(open);
}

class FilesDialog {
  #app;
  #project;
  #dialog;
  #status = new StatusLine();
  #sound = new SoundPreview();
  #list = el("ul", {});
  /** The addresses of the thumbnails and downloads. @type {string[]} */
  #urls = [];
  /** The list is rebuilt once for many changes. */
  #stale = false;

  /**
   * @param {App} app
   * @param {Project} project
   */
  constructor(app, project) {
    this.#app = app;
    this.#project = project;
    const picker = el("input", { type: "file", multiple: true, hidden: true });
    picker.onchange = this.#status.guard(async () => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      await addFiles(app, files);
    });
    this.#dialog = showProjectDialog(app, t("Files"), "files", () => this.#renderSoon(),
      el("div", { className: "actions" }, picker,
        button(t("Add files"), () => picker.click()),
        button(t("New picture"), () => this.#newPicture()),
        button(t("Stock art"), this.#status.guard(() => showStockArt(app, project, () => this.#dialog.close()))),
        button(t("New script or data"), () => this.#newTextFile())),
      this.#list, this.#status.element);
    this.#dialog.addEventListener("close", () => {
      this.#sound.close();
      this.#releaseUrls();
    });
    this.#render();
    this.#status.say(t("You can also drop pictures, sounds, fonts and Tiled maps on the page."));
  }

  #renderSoon() {
    if (!this.#stale) requestAnimationFrame(() => this.#dialog.open && this.#render());
    this.#stale = true;
  }

  #render() {
    this.#stale = false;
    this.#releaseUrls();
    const { names } = this.#project;
    const groups = names.map((name) => frameNames(names, name));
    const laterFrames = new Set(groups.flatMap((files) => files.slice(1)));
    const pygameZero = isPygameZero(this.#project);
    const buttons = () => [...this.#list.querySelectorAll("button")];
    const focused = buttons().findIndex((button) => button === document.activeElement);
    setChildren(this.#list, ...groups.filter(([name]) => !laterFrames.has(name)).map((files) => this.#row(files, fileCode(this.#project, files, pygameZero, names))));
    if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus();
  }

  /**
   * @param {string[]} files A file, and any further frames.
   * @param {string} code
   */
  #row(files, code) {
    const [name] = files;
    const project = this.#project;
    const kind = kindOf(name) ?? "data";
    const facts = [
      formatSize(totalSize(files.map((file) => project.read(file)))),
      files.length > 1 && t("{number} frames", { number: files.length }),
      name === project.details.main && t("main script"),
    ];
    const open = el("button", { type: "button", className: "file", onclick: this.#status.guard(() => this.#open(name)) },
      kind === "image" ? el("img", { className: "picture", src: this.#urlOf(name), alt: "", loading: "lazy" }) : icon(ICONS[kind]),
      el("span", {}, el("b", { translate: false }, name), el("small", {}, facts.filter(Boolean).join(" · "))));
    open.title = kind === "image" ? t("Draw on it") : kind === "sound" ? t("Play or stop it") : "";
    open.disabled = kind !== "image" && kind !== "sound" && typeof project.read(name) !== "string";
    // Under "playfield play", the command line names the main script.
    const isFixed = project.place === "folder" && isRun(project, name);
    const canBeMain = kind === "script" && !name.includes("/") && !isRun(project, name) && project.place !== "folder";
    return el("li", { "aria-label": name }, open,
      el("div", { className: "file-buttons" },
        canBeMain && button(t("Make main"), () => this.#change(() => project.setDetails({ main: name }))),
        !isFixed && button(t("Rename"), () => this.#rename(files)),
        toolButton("download", t("Download"), () => files.forEach((file) => el("a", { href: this.#urlOf(file), download: baseName(file) }).click())),
        !isRun(project, name) && toolButton("trash", t("Delete"), () => this.#delete(files))),
      code && codeLine(code, this.#status));
  }

  /** The type keeps a browser from showing the file as a page of this site. @param {string} name */
  #urlOf(name) {
    const url = URL.createObjectURL(new Blob([toBytes(this.#project.read(name) ?? "")], { type: "application/octet-stream" }));
    this.#urls.push(url);
    return url;
  }

  #releaseUrls() {
    const urls = this.#urls.splice(0);
    setTimeout(() => urls.forEach((url) => URL.revokeObjectURL(url)), 10_000); // one may still be loading
  }

  /**
   * Changes the project and runs it.
   * @template T
   * @param {() => T} change
   */
  #change(change) {
    const result = change();
    this.#app.workspace.apply();
    return result;
  }

  /** @param {string} name */
  async #open(name, message = "") {
    if (kindOf(name) === "sound") {
      await this.#sound.toggle(name, () => toBytes(this.#project.read(name) ?? ""));
      return;
    }
    if (kindOf(name) === "image") await editPicture(this.#app, this.#project, name, message);
    this.#dialog.close();
    if (kindOf(name) !== "image") this.#app.studio.showFile(name);
  }

  #newTextFile() {
    askName(t("New script or data"), freeName(this.#project.names, "helpers.py"), (typed) => {
      const name = this.#change(() => createTextFile(this.#project, typed));
      return () => this.#open(name);
    });
  }

  #newPicture() {
    const project = this.#project;
    askName(t("New picture"), splitName(freeName(project.names, "images/hero.png")).stem, async (typed) => {
      const name = `images/${typed.replace(/\.png$/i, "")}.png`;
      checkNewName(project.names, name);
      const note = await copyStandIns(this.#app, project, [name]);
      this.#change(() => writeFiles(project, frameFiles(name, [makePicture(NEW_PICTURE_SIDE, NEW_PICTURE_SIDE)])));
      void this.#status.guard(() => this.#open(name, note))();
    });
  }

  /** @param {string[]} files */
  #rename(files) {
    askName(t("Rename"), files[0], (typed) => {
      const name = this.#change(() => renameFile(this.#project, files, typed));
      if (name !== files[0]) this.#status.say(t("Renamed to {name}. Change any code that uses the old name.", { name }));
    });
  }

  /** @param {string[]} files */
  #delete(files) {
    const restore = this.#change(() => deleteFiles(this.#project, files));
    this.#status.say(t("Deleted {file}.", { file: files[0] }));
    const undo = button(t("Undo"), this.#status.guard(() => this.#change(restore)));
    this.#status.element.append(undo);
    undo.focus();
  }
}
