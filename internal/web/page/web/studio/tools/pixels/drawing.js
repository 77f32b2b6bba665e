// The frames that the pixel editor has open, with their history. Each change is written to the project.

import { t } from "../../../language.js";
import { frameName } from "../files/filenames.js";
import { writeFiles } from "../files/filesize.js";
import { saveVersion } from "../storage/library.js";
import { frameFiles } from "./picturefiles.js";
import { samePicture } from "./pixels.js";

/** @import {Picture} from "./pixels.js" */
/** @import {Project} from "../../project.js" */

/** The frames, and which of them is being drawn on. @typedef {{frames: Picture[], index: number}} Step */

const MAX_UNDO = 200;

export class Drawing {
  /** True while it writes to the project, so that a listener can tell its changes from others'. */
  saving = false;

  #project;
  #name;
  /** @type {Step} */
  #step;
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];

  /**
   * @param {Project} project
   * @param {string} name The file of the first frame.
   * @param {Picture[]} frames
   */
  constructor(project, name, frames) {
    this.#project = project;
    this.#name = name;
    this.#step = { frames, index: 0 };
  }

  get frames() {
    return this.#step.frames;
  }

  get index() {
    return this.#step.index;
  }

  get frame() {
    return this.frames[this.index];
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {number} index */
  select(index) {
    this.#step = { ...this.#step, index };
  }

  /** Replaces the current frame. @param {Picture} picture */
  draw(picture) {
    if (!samePicture(picture, this.frame)) this.splice(this.index, 1, [picture]);
  }

  /**
   * Replaces `count` frames from `start` on, and selects a frame.
   * @param {number} start
   * @param {number} count
   * @param {Picture[]} inserted
   */
  splice(start, count, inserted, index = start) {
    const frames = [...this.frames];
    frames.splice(start, count, ...inserted);
    this.#save(frames);
    this.adopt(frames, index);
  }

  /** Takes frames that the project has already, as a step that can be undone. @param {Picture[]} frames */
  adopt(frames, index = this.index) {
    this.#past = [...this.#past.slice(1 - MAX_UNDO), this.#step];
    this.#future = [];
    this.#step = { frames, index: Math.min(index, frames.length - 1) };
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #move(from, to) {
    const step = from.at(-1);
    if (!step) return;
    this.#save(step.frames);
    from.pop();
    to.push(this.#step);
    this.#step = step;
  }

  /** Fails with a message for the user, and then changes nothing. @param {Picture[]} frames */
  #save(frames) {
    const before = this.frames.length;
    // A further frame must not run into a stray file, which would then count as a frame too.
    for (let i = before + 1; i <= frames.length; i++) {
      const stray = frameName(this.#name, i);
      if (this.#project.read(stray)) throw new Error(t("The project already has {files}.", { files: stray }));
    }
    if (!this.canUndo && !this.canRedo) void saveVersion(this.#project);
    this.saving = true;
    try {
      writeFiles(this.#project, frameFiles(this.#name, frames));
      for (let i = before - 1; i >= frames.length; i--) this.#project.remove(frameName(this.#name, i));
    } finally {
      this.saving = false;
    }
  }
}
