// The project that the studio has open, and running it on the host.

import { loadTexts, projectPrefix } from "../storage.js";
import { toBase64 } from "./base64.js";
import { toBytes } from "./project.js";

/** @import {Send} from "../types.js" */
/** @import {Content, Project} from "./project.js" */

/** The address of the studio in an arcade. */
export const STUDIO_HASH = "#studio";

/**
 * Dispatches "open" when another project, or none, is opened, "change" when the open one
 * changes, and "apply" when the user asks for its changes to be run.
 */
export class Workspace extends EventTarget {
  /** @type {Project | null} */
  project = null;

  #send;
  #connected = false;
  /** The files that the host has. @type {Map<string, Content | undefined>} */
  #sent = new Map();
  #forwardChange = (/** @type {Event} */ event) => this.dispatchEvent(new CustomEvent("change", { detail: /** @type {CustomEvent} */ (event).detail }));

  /** @param {Send} send */
  constructor(send) {
    super();
    this.#send = send;
  }

  /**
   * @param {"open" | "change" | "apply"} type
   * @param {(names: string[]) => void} listener For a change, it gets the names of the files.
   */
  on(type, listener) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent<string[]>} */ (event).detail ?? []));
  }

  /** Opens a project and runs it, or with null goes back to the front page. @param {Project | null} project */
  open(project) {
    if (!project && this.#runsFromPage) {
      this.#send({ type: "closeProject" });
      this.#sent.clear();
    }
    this.project?.removeEventListener("change", this.#forwardChange);
    this.project = project;
    project?.addEventListener("change", this.#forwardChange);
    this.dispatchEvent(new Event("open"));
    this.#run();
  }

  /** Runs the project as it is now. @param {string[]} drawn The pictures, if strokes on them are the reason. */
  apply(drawn = []) {
    this.dispatchEvent(new CustomEvent("apply", { detail: drawn }));
    this.#run();
  }

  /** Says whether the host can be reached. One that is back may be a new one, which has no files. @param {boolean} connected */
  setConnected(connected) {
    this.#connected = connected;
    this.#sent.clear();
    this.#run();
  }

  get #runsFromPage() {
    return this.project?.place === "browser" || this.project?.place === "link";
  }

  #run() {
    const { project } = this;
    if (!project || !this.#runsFromPage || !this.#connected) return;
    const files = new Map(project.names.map((name) => [name, project.read(name)]));
    for (const [name, content = ""] of files) {
      if (this.#sent.get(name) !== content) this.#send({ type: "putFile", name, data: toBase64(toBytes(content)) });
    }
    this.#sent = files;
    const { main, bot } = project.details;
    this.#send({ type: "runProject", id: project.id, main, files: project.names, bot, stored: loadTexts(`${projectPrefix(project.id)}setting/`) });
  }
}
