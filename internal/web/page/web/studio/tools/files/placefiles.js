// Chooses where in a project a game finds each new file.

import { t } from "../../../language.js";
import { assetName, baseName, findName, freeName, identifier, splitName } from "./filenames.js";
import { kindOf, nameProblem } from "../../project.js";
import { isTiledFile, isTiledMap, mapReferences, resolveReference } from "./tiledfiles.js";

/** @import {Content, Project} from "../../project.js" */

/** A file from outside, with no folder in its name. @typedef {{name: string, content: Content, isMusic?: boolean}} LooseFile */

/** Returns the place of a file that no map refers to. @param {LooseFile} file */
function usualName({ name, content, isMusic }) {
  const { stem, extension } = splitName(name);
  if (isTiledMap(name, content)) return `maps/${assetName(name)}`;
  if (isTiledFile(name, content)) return `maps/${name}`;
  switch (kindOf(name)) {
    case "image": return `images/${assetName(name)}`;
    case "sound": return `${isMusic ? "music" : "sounds"}/${assetName(name)}`;
    case "font": return `fonts/${assetName(name)}`;
    case "script": return identifier(stem) + extension.toLowerCase();
    default: return name;
  }
}

/**
 * Returns the files to write, some of which the project may have already, and notes for the user.
 * A tileset or a picture goes where a map expects it, whichever of them was added first.
 * @param {Project} project
 * @param {LooseFile[]} loose
 */
export function placeFiles(project, loose) {
  const existing = project.names;
  /** @type {Map<string, Content>} */
  const placed = new Map();
  /** @type {string[]} */
  const notes = [];
  const unplaced = new Set(loose);

  /** @type {(name: string, content: Content) => void} */
  const put = (name, content) => {
    name = findName(existing, name) ?? name;
    placed.set(name, content); // first, since references may form a cycle
    if (typeof content === "string" && isTiledFile(name, content)) placed.set(name, mapReferences(content, (path) => supply(name, path, true)));
  };

  /** Places the file that a reference needs, and returns the reference to use. @type {(from: string, path: string, isNew: boolean) => string} */
  const supply = (from, path, isNew) => {
    let target = resolveReference(from, path);
    if (nameProblem(target)) {
      target = resolveReference(from, baseName(path));
      if (!isNew || nameProblem(target)) return path;
      notes.push(t("{file} refers to {path}, which is outside the project. It now refers to {name}.", { file: from, path, name: target }));
      path = baseName(path);
    }
    if (findName(placed.keys(), target)) return path;
    const isWanted = (/** @type {string} */ name) => baseName(name).toLowerCase() === baseName(target).toLowerCase();
    const file = loose.find(({ name }) => isWanted(name));
    if (file) {
      unplaced.delete(file);
      put(target, file.content);
    } else if (isNew && !findName(existing, target)) {
      const earlier = project.read(existing.find((name) => isWanted(name) || baseName(name) === assetName(baseName(target))) ?? "");
      if (earlier) put(target, earlier);
      else notes.push(t("{file} needs {name}. Add that file too.", { file: from, name: baseName(target) }));
    }
    return path;
  };

  /** @param {(file: LooseFile) => boolean} matches */
  const placeAsUsual = (matches) => {
    for (const file of unplaced) {
      if (!matches(file)) continue;
      unplaced.delete(file);
      const name = freeName([...placed.keys()], usualName(file));
      if (baseName(name) !== file.name) notes.push(t("{file} was renamed to {name}, so that code can use it.", { file: file.name, name }));
      put(name, file.content);
    }
  };

  placeAsUsual(({ name, content }) => isTiledMap(name, content));
  for (const name of existing) {
    const content = project.read(name);
    if (typeof content === "string" && isTiledFile(name, content) && !placed.has(name)) mapReferences(content, (path) => supply(name, path, false));
  }
  placeAsUsual(({ name, content }) => isTiledFile(name, content));
  placeAsUsual(() => true);
  return { placed, notes };
}
