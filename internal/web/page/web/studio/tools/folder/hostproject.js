// The project of "playfield play", whose files are the host's. A page on the host's machine edits
// them. Any other page only shows the scripts.

import { t } from "../../../language.js";
import { problemText, readFolder } from "./folderapi.js";
import { FolderSaver } from "./foldersaver.js";
import { FolderSync } from "./foldersync.js";
import { loadDraft } from "../storage/library.js";
import { Project } from "../../project.js";

/** @import {App} from "../../../app.js" */
/** @import {ScriptSource} from "../../../protocol.js" */

/** The host answers only at these addresses, and a site has no folder. */
const mayEdit = !("site" in document.body.dataset) && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

export class HostProject {
  #app;
  /** @type {FolderSaver | null} */
  #saver = null;
  /** @type {ScriptSource | null} */
  #source = null;
  #opening = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.workspace.on("apply", () => this.#saver?.save());
    // The host reports only the files that the game uses, and only while the game is on the screen.
    addEventListener("focus", () => this.#saver?.refresh());
    document.addEventListener("visibilitychange", () => this.#follow());
    app.addEventListener("projects", () => { // an arcade has taken the game's address
      const { place } = app.workspace.project ?? {};
      this.#closeFolder();
      this.#source = null;
      if (place === "folder" || place === "host") app.workspace.open(null);
    });
  }

  /** Follows a script that the host has loaded. @param {ScriptSource} source */
  setSource(source) {
    this.#source = source;
    void this.#follow();
  }

  /** A tab that is out of sight waits, so that it does not overwrite the draft of the one in use. */
  async #follow() {
    if (document.hidden) return;
    const { workspace } = this.#app;
    if (this.#saver) {
      const saver = this.#saver;
      const sameGame = await saver.refresh();
      if (sameGame || saver !== this.#saver) return;
      this.#closeFolder();
    }
    if (!this.#source) return;
    const { main, files } = this.#source;
    const data = { name: main, main, files };
    if (workspace.project?.place === "host") workspace.project.replace(data);
    else workspace.open(new Project(data, "host"));
    if (!mayEdit || this.#opening) return;
    this.#opening = true;
    try {
      await this.#openFolder();
    } catch {
      // The scripts stay read-only, until the host is back and sends them again.
    }
    this.#opening = false;
  }

  async #openFolder() {
    const { id, main } = await readFolder("", new Map());
    const project = new Project({ files: {}, ...await loadDraft(id), name: main, main }, "folder", id);
    const sync = new FolderSync(project);
    const { files, skipped } = await readFolder(id, sync.versions);
    if (!files.has(main) && project.read(main) === undefined) {
      if (skipped.length) this.#app.toast(`${t("The code cannot be changed here.")} ${problemText(skipped[0])}`);
      return;
    }
    this.#saver = new FolderSaver(this.#app, sync, files, skipped);
    this.#app.workspace.open(project);
    if (sync.changes.length) this.#app.toast(t("Your unsaved changes are back. Run saves them to the folder."), true);
    void this.#saver.refresh(); // for a save that came while it was opening
  }

  #closeFolder() {
    this.#saver?.close();
    this.#saver = null;
  }
}
