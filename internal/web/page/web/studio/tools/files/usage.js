// The code that uses a file, in Playfield's vocabulary or in Pygame Zero's.

import { identifier, splitName } from "./filenames.js";
import { kindOf } from "../../project.js";
import { isTiledFile, isTiledMap } from "./tiledfiles.js";

/** @import {Project} from "../../project.js" */

/** Returns the text of all the scripts, without whole-line comments. @param {Project} project */
export const allCode = (project) => project.names.filter((name) => kindOf(name) === "script").map((name) => project.read(name)).join("\n").replace(/^[ \t]*#.*/gm, "");

/** @param {Project} project */
export const isPygameZero = (project) => /\bpgz(run|ero)\b|\bActor\(|\bscreen\.(draw|blit|fill|clear)\b/.test(allCode(project));

/** @param {string} text */
const quote = (text) => JSON.stringify(text);

/** @type {(names: string[], pygameZero: boolean) => string} */
export function pictureCode(names, pygameZero) {
  const list = `[${names.map(quote).join(", ")}]`;
  if (!pygameZero) return `image(${names.length > 1 ? list : quote(names[0])}, 100, 100)`;
  const actor = `actor = Actor(${quote(names[0])}, (100, 100))`;
  if (names.length === 1) return actor;
  return `${actor}
def next_frame():
    frames = ${list}
    actor.image = frames[(frames.index(actor.image) + 1) % len(frames)]
clock.schedule_interval(next_frame, 1 / 8)`;
}

/** Python's keywords and the loader's own methods, which cannot follow "sounds.". */
const RESERVED = /^(and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield|load|unload)$/;

/** @type {(name: string, isMusic: boolean, pygameZero: boolean) => string} */
export function soundCode(name, isMusic, pygameZero) {
  if (!pygameZero) return `${isMusic ? "music" : "sound"}(${quote(name)})`;
  if (isMusic) return `music.play(${quote(name)})`;
  return identifier(name) === name && !RESERVED.test(name) ? `sounds.${name}.play()` : `sounds.load(${quote(name)}).play()`;
}

/**
 * Returns the code that uses a file, or empty if no code does.
 * @param {Project} project
 * @param {string[]} files The file, and any further frames.
 */
export function fileCode(project, files, pygameZero = isPygameZero(project), names = project.names) {
  const [file] = files;
  const { folder, stem, extension } = splitName(file);
  /** The extension is left out unless another file would then be meant. @type {(name: string, home: string) => string} */
  const short = (name, home) => {
    if (!name.startsWith(home)) return name;
    const bare = name.slice(0, name.lastIndexOf("."));
    const isAmbiguous = !name.endsWith(".png") && names.some((other) => other !== name && other.startsWith(`${bare}.`) && kindOf(other) === kindOf(name));
    return (isAmbiguous || name.endsWith(".json") ? name : bare).slice(home.length);
  };
  const content = project.read(file);
  if (isTiledMap(file, content)) return `level = tilemap(${quote(short(file, "maps/"))})`;
  if (isTiledFile(file, content)) return "";
  const isPython = /\.py$/i.test(project.details.main);
  switch (kindOf(file)) {
    case "image":
      return pictureCode(files.map((name) => short(name, "images/")), pygameZero && file.startsWith("images/"));
    case "sound": {
      const home = file.startsWith("music/") ? "music/" : "sounds/";
      return soundCode(short(file, home), home === "music/", pygameZero && file.startsWith(home));
    }
    case "font":
      return pygameZero ? `screen.draw.text("Hi", (100, 100), fontname=${quote(short(file, "fonts/"))})` : `text("Hi", 100, 100, font=${quote(short(file, "fonts/"))})`;
    case "script": {
      const parts = (folder + stem).split("/").filter((part) => part !== "__init__");
      const isModule = isPython && extension === ".py" && parts.length > 0 && parts.every((part) => identifier(part) === part);
      return isModule && file !== project.details.main ? `import ${parts.join(".")}` : "";
    }
    default:
      return isPython ? `data = open(${quote(file)}).read()` : "";
  }
}
