// Saves a folder's project when it is run, follows other programs' saves, and says when either needs the user.

import { button, el, setChildren } from "../../../dom.js";
import { t } from "../../../language.js";
import { problemText, readFolder, saveFolder } from "./folderapi.js";
import { askAboutConflict, confirmDeletion } from "./folderdialogs.js";
import { saveVersion } from "../storage/library.js";

/** @import {App} from "../../../app.js" */
/** @import {DiskFile, Problem} from "./folderapi.js" */
/** @import {FolderSync} from "./foldersync.js" */
/** @import {Content} from "../../project.js" */

/** How often a save merges and tries again, if another program saves at the same time. */
const MAX_ATTEMPTS = 3;

export class FolderSaver {
  #app;
  #sync;
  #project;
  #notice = el("div", { className: "folder-notice", role: "alert", hidden: true });
  /** Why the last save failed. */
  #failure = "";
  /** The problems with reading that the user has been told. @type {Set<string>} */
  #told = new Set();
  /** Reads and saves take turns, so that each starts from the versions that the last one left. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {App} app
   * @param {FolderSync} sync
   * @param {Map<string, DiskFile>} files The first reading of the folder.
   * @param {Problem[]} skipped
   */
  constructor(app, sync, files, skipped) {
    this.#app = app;
    this.#sync = sync;
    this.#project = sync.project;
    app.studio.toolbar.parentElement?.after(this.#notice);
    this.#project.onChange(() => this.#noteUnsaved());
    this.#follow(files, skipped);
  }

  close() {
    this.#notice.remove();
  }

  /** Takes in other programs' saves. It returns false if the host now serves another game. */
  refresh() {
    return this.#enqueue(() => this.#read().catch(() => true)); // the page already says that the connection is lost
  }

  save() {
    return this.#enqueue(async () => {
      this.#failure = await this.#save().catch((error) => error.message);
      this.#render();
    });
  }

  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  #enqueue(job) {
    const result = this.#queue.then(job);
    this.#queue = result.catch(reportError);
    return result;
  }

  async #read() {
    const { id, files, skipped } = await readFolder(this.#project.id, this.#sync.versions);
    if (id === this.#project.id) this.#follow(files, skipped);
    return id === this.#project.id;
  }

  /**
   * @param {Map<string, DiskFile>} files
   * @param {Problem[]} skipped
   */
  #follow(files, skipped) {
    const removed = this.#sync.changes.filter(({ content }) => content === undefined);
    const updates = this.#sync.follow(files, skipped.map(({ file }) => file));
    this.#update(updates);
    const returned = removed.find(({ name }) => updates.has(name));
    if (returned) this.#app.toast(t("Another program has changed {file}, so it is not deleted.", { file: returned.name }));
    const untold = skipped.map(problemText).filter((text) => !this.#told.has(text));
    for (const text of untold) this.#told.add(text);
    if (untold.length) this.#app.toast(`${t("Not all of the game's files can be opened here.")} ${untold[0]}`);
  }

  /** Changes the project in one step, after keeping it as a version. @param {Map<string, Content | undefined>} updates */
  #update(updates) {
    if (updates.size) {
      if (this.#app.workspace.project === this.#project) void saveVersion(this.#project);
      const { data } = this.#project;
      for (const [name, content] of updates) {
        if (content === undefined) delete data.files[name];
        else data.files[name] = content;
      }
      this.#project.replace(data);
    }
    this.#noteUnsaved();
    this.#render();
  }

  /** Keeps in the draft what its edits started from, so that they can be merged after a reload. */
  #noteUnsaved() {
    const { unsaved } = this.#sync;
    if (JSON.stringify(unsaved) !== JSON.stringify(this.#project.details.unsaved)) this.#project.setDetails({ unsaved });
  }

  /** Returns why it failed, or empty. */
  async #save() {
    for (let attempt = 1; ; attempt++) {
      if (this.#sync.conflicts.size) await this.#read();
      if (!await this.#settleConflicts() || !await this.#settleDeletions()) return "";
      const { changes } = this.#sync;
      const { saved, problem } = await saveFolder(this.#project.id, changes);
      this.#sync.markSaved(changes, saved);
      this.#noteUnsaved();
      if (!problem) return "";
      if (problem.cause !== "changed" || attempt === MAX_ATTEMPTS) return problemText(problem);
      await this.#read();
    }
  }

  /** Returns false if the user leaves one open. */
  async #settleConflicts() {
    for (const [name, conflict] of this.#sync.conflicts) {
      const choice = await askAboutConflict(name, conflict);
      if (!choice) return false;
      const settled = this.#sync.settle(name, choice);
      this.#update(new Map([[name, conflict.content]])); // so that both sides become versions
      this.#update(settled);
    }
    return true;
  }

  /** Going back to a version also removes files, so no file is deleted unasked. Returns false if the user cancels. */
  async #settleDeletions() {
    const { deletions } = this.#sync;
    const confirmed = !deletions.length || await confirmDeletion(deletions);
    if (confirmed === false) {
      this.#sync.undelete(deletions);
      await this.#read();
    }
    return confirmed !== undefined;
  }

  #render() {
    const [conflict] = this.#sync.conflicts.keys();
    const { changes } = this.#sync;
    if (!changes.length) this.#failure = "";
    const text = this.#failure ? `${t("Not saved to the folder.")} ${this.#failure}` : conflict && t("{file} has changed both here and in the folder.", { file: conflict });
    this.#notice.hidden = !text;
    if (text && text !== this.#notice.firstChild?.textContent) {
      setChildren(this.#notice, el("p", {}, text), button(this.#failure ? t("Try again") : t("Compare"), () => this.#app.workspace.apply()));
    }
  }
}
