// What the editor offers and explains at the caret. It reads the text, and runs nothing.

import { CONSTANTS, KEYWORDS } from "./highlight.js";

/** @import {SourceLines} from "./highlight.js" */

/**
 * The built-in names, from internal/web/studio/content.
 * @typedef {object} Names
 * @property {Record<string, string[]>} globals By dialect, and "bot" for a bot's.
 * @property {string[]} modules
 * @property {Record<string, string[]>} members By the dotted name of a value or a module.
 * @property {Record<string, string[]>} methods By the name that makes a value of the type.
 * @property {Record<string, string[]>} strings By what they name.
 */

/** @typedef {{signature: string, text: string}} HelpEntry */

/** @typedef {{names: Names, help: Record<string, HelpEntry>}} Reference */

/** @typedef {{index: number, column: number}} Caret */

/** A name, as the source of a pattern. */
const NAME = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*";
const NAME_CHARACTER = /[\p{L}\p{M}\p{N}_]/u;
const CHAIN_CHARACTER = /[\p{L}\p{M}\p{N}_.]/u;

/** How many lines above the caret an open call is looked for. */
const MAX_CALL_LINES = 8;

/** Longer lines are data, in which nothing is offered. */
const MAX_LINE = 2000;

/** What the first argument of a function names. @type {Record<string, string>} */
const FIRST_ARGUMENTS = {
  image: "image", image_size: "image", Actor: "image", "screen.blit": "image", sound: "sound", music: "music", "music.play": "music",
  "music.play_once": "music", held: "key", pressed: "key", released: "key", tilemap: "map", open: "data",
};

/** The folder in which each kind of file goes by its short name, and its extensions. @type {Record<string, [string, RegExp]>} */
const FILES = {
  image: ["images/", /\.(png|jpe?g|gif|bmp|webp)$/i], sound: ["sounds/", /\.(wav|mp3|ogg|oga|opus)$/i], music: ["music/", /\.(wav|mp3|ogg|oga|opus)$/i],
  font: ["fonts/", /\.[ot]tf$/i], map: ["maps/", /\.tm[xj]$/i], data: ["/", /\.(txt|csv|tsv|json|xml|dat|map|lvl|level)$/i],
};

/** @type {<T>(table: Record<string, T>, key: string) => T | undefined} */
const lookUp = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

/** A bot has Python's built-ins, and none of a game's. @type {(source: SourceLines, names: Names) => string[]} */
const globalsOf = ({ lines, dialect }, { globals }) => globals[dialect === "python" && lines.some((line) => /^class MLPlay\b/.test(line)) ? "bot" : dialect];

/** Returns the end of a text that consists of one sort of character. @type {(text: string, sort: RegExp) => string} */
function tailOf(text, sort) {
  let start = text.length;
  while (start > 0 && sort.test(text[start - 1])) start--;
  return text.slice(start);
}

/** Returns the innermost call that is open at the caret, with the argument's position and keyword. @type {(source: SourceLines, caret: Caret) => {name: string, position: number, keyword: string} | undefined} */
function openCall(source, { index, column }) {
  let [code, depth, position, argument] = ["", 0, 0, ""];
  for (let line = index; line >= Math.max(0, index - MAX_CALL_LINES); line--) {
    code = source.codeBefore(line, line === index ? column : MAX_LINE).code;
    for (let i = code.length - 1; i >= 0; i--) {
      if (")]}".includes(code[i])) depth++;
      else if (depth > 0) depth -= Number("([{".includes(code[i]));
      else if (code[i] === ",") position++;
      else if ("([{".includes(code[i])) {
        const name = code[i] === "(" && tailOf(code.slice(0, i), CHAIN_CHARACTER);
        if (name) return { name, position, keyword: /^\s*(\w+)\s*=(?!=)/.exec(argument)?.[1] ?? "" };
        [position, argument] = [0, ""];
        continue;
      }
      if (!position) argument = code[i] + argument;
    }
  }
  return undefined;
}

/** Returns the parameters of a signature, as they are written. @param {string} signature */
export const parametersOf = (signature) => /\((.+)\)/.exec(signature)?.[1].split(/,\s*(?![^([]*[)\]])/) ?? [];

/** Returns the name of what made a variable's value, such as "Actor" or "list". @type {(source: SourceLines, variable: string) => string} */
function makerOf({ lines }, variable) {
  const assignment = new RegExp(`^\\s*${variable.replaceAll(".", "\\.")}\\s*(?::[^=]+)?=\\s*(?:(${NAME})\\(|([[{"']))`, "u");
  const [, called, literal] = assignment.exec(lines.find((line) => line.includes(variable) && assignment.test(line)) ?? "") ?? [];
  return called ?? { "[": "list", "{": "dict", '"': "str", "'": "str" }[literal] ?? "";
}

/** Returns the help for a word: from the file's own definition, or else from the reference. @type {(source: SourceLines, word: string, reference: Reference) => HelpEntry | undefined} */
export function helpFor(source, word, { help, names }) {
  const { lines } = source;
  const dot = word.lastIndexOf(".");
  const [owner, name] = [word.slice(0, Math.max(dot, 0)), word.slice(dot + 1)];
  if (!name) return undefined;
  if (owner) {
    if (owner === "random") return names.members.random.includes(name) ? lookUp(help, name) : undefined;
    const ofGrid = lookUp(help, `board.${name}`) ?? lookUp(help, `shape.${name}`);
    if (ofGrid) return name !== "get" || makerOf(source, owner) === "grid" ? ofGrid : undefined; // a dict has get too
    return lookUp(help, word);
  }
  const hook = lookUp(help, `def ${name}`);
  const at = lines.findIndex((line) => line.startsWith(`def ${name}(`));
  if (at >= 0) return { signature: lines[at].slice("def ".length).replace(/\)[^)]*$/, ")"), text: hook?.text ?? /^#\s*(.*)/.exec(lines[at - 1] ?? "")?.[1] ?? "" };
  const isImported = lines.some((line) => /^(from|import) /.test(line) && !line.startsWith("from random ") && line.split(/[\s,]+/).includes(name));
  return hook ?? (!isImported && globalsOf(source, names)?.includes(name) ? lookUp(help, name) : undefined);
}

/**
 * Returns the help for the word at the caret, or else for the call around it, with the index of the parameter that is being given.
 * @type {(source: SourceLines, caret: Caret, reference: Reference) => HelpEntry & {parameter: number} | undefined}
 */
export function helpAt(source, caret, reference) {
  const line = source.lines[caret.index];
  if (source.dialect === "text" || line.length > MAX_LINE) return undefined;
  const { code, inside } = source.codeBefore(caret.index, caret.column);
  if (inside?.kind === "comment") return undefined;
  const call = openCall(source, caret);
  const [, rest, next] = /^([\p{L}\p{M}\p{N}_]*)\s*(.?)/u.exec(line.slice(caret.column)) ?? [];
  const entry = inside ? undefined : helpFor(source, tailOf(code, CHAIN_CHARACTER) + rest, reference);
  // Among arguments, a name that is not called is more likely a variable or a keyword than the function of that name.
  if (entry && (!call || next === "(" || !entry.signature.includes("("))) return { ...entry, parameter: -1 };
  const outer = call && helpFor(source, call.name, reference);
  if (!outer) return undefined;
  const parameters = parametersOf(outer.signature);
  return { ...outer, parameter: call.keyword ? parameters.findIndex((each) => each.split(/[=:]/)[0] === call.keyword) : call.position };
}

/** Returns the names by which a script knows the project's files of one kind. @type {(kind: string, files: string[]) => string[]} */
function fileNames(kind, files) {
  const [folder, extension] = lookUp(FILES, kind) ?? [];
  if (!folder || !extension) return [];
  return files.filter((name) => extension.test(name)).map((name) => (name.startsWith(folder) ? name.slice(folder.length).replace(extension, "") : name));
}

/** Returns what a string that starts after some code names, such as "image". @type {(source: SourceLines, start: Caret, reference: Reference) => string} */
function kindOfString(source, start, reference) {
  const before = source.lines[start.index].slice(0, start.column).trimEnd();
  if (/\bkey\s*[=!]=$/.test(before)) return "key";
  if (/\.image\s*=$/.test(before)) return "image";
  if (/(colou?r|BACKGROUND)\s*=$/.test(before)) return "color";
  const call = openCall(source, start);
  if (!call) return "";
  if (!call.position && !call.keyword && lookUp(FIRST_ARGUMENTS, call.name)) return FIRST_ARGUMENTS[call.name];
  const parameter = call.keyword || parametersOf(helpFor(source, call.name, reference)?.signature ?? "")[call.position];
  return /^(color|font)/.exec(parameter ?? "")?.[1] ?? "";
}

/** Returns the names in the file that start with a prefix, either after a dot or not. @type {(source: SourceLines, caret: Caret, prefix: string, afterDot: boolean) => string[]} */
function ownNames(source, caret, prefix, afterDot) {
  const lower = prefix.toLowerCase();
  // A field is also a keyword of obj, or a method.
  const pattern = new RegExp(afterDot ? `(?:\\.|^\\s+def )(${NAME})|(?:obj\\(|, *)(${NAME})=` : `(?:^|[^.\\p{L}\\p{M}\\p{N}_])(${NAME})`, "gu");
  return source.lines.flatMap((line, index) => {
    if (line.length > MAX_LINE || !line.toLowerCase().includes(lower)) return [];
    let { code } = source.codeBefore(index);
    if (index === caret.index) code = code.slice(0, caret.column - prefix.length) + code.slice(caret.column).replace(/^[\p{L}\p{M}\p{N}_]*/u, " ");
    return [...code.matchAll(pattern)].flatMap(([, name, keyword]) => name ?? (line.includes("obj(") ? keyword : []));
  });
}

/**
 * Returns the words that may complete what is before the caret, best first.
 * @param {SourceLines} source
 * @param {Caret} caret
 * @param {Reference} reference
 * @param {string[]} files The names of the project's files.
 * @param {boolean} asked Whether the user asked, and so needs no first letters.
 * @returns {{prefix: string, owner: string, words: string[]}} `owner` is what precedes the prefix, with its dot, or a quote.
 */
export function complete(source, caret, reference, files, asked = false) {
  const { dialect, lines } = source;
  const { names, help } = reference;
  const none = { prefix: "", owner: "", words: [] };
  if (dialect === "text" || lines[caret.index].length > MAX_LINE) return none;
  const { code, inside } = source.codeBefore(caret.index, caret.column);
  if (inside?.kind === "comment") return none;
  const chain = tailOf(code, CHAIN_CHARACTER);
  let prefix = tailOf(chain, NAME_CHARACTER);
  let owner = chain.slice(0, chain.length - prefix.length);
  /** @type {string[]} */
  let words;
  if (inside) {
    [prefix, owner] = [lines[caret.index].slice(inside.from + 1, caret.column), '"'];
    const kind = kindOfString(source, { index: caret.index, column: inside.from }, reference);
    words = [...fileNames(kind, files), ...lookUp(names.strings, kind) ?? []];
  } else if (/^\d/.test(chain) || (!asked && (owner ? chain === "." : prefix.length < 2))) {
    return none;
  } else if (owner) {
    const path = owner.slice(0, -1);
    const maker = path && makerOf(source, path);
    const builtIn = !maker && (dialect === "python" || path === "pointer") ? lookUp(names.members, path) : undefined;
    if (path === "sounds" || path === "images") words = fileNames(path.slice(0, -1), files).filter((name) => !/[./]/.test(name));
    else words = builtIn ?? [...lookUp(names.methods, maker) ?? ownNames(source, caret, prefix, true), ...(maker === "Actor" ? ownNames(source, caret, prefix, true) : [])];
  } else if (/^\s*(def|class)\s+\S*$/.test(code)) {
    words = code.startsWith("def") ? Object.keys(help).flatMap((word) => /^def (.*)/.exec(word)?.[1] ?? []) : [];
  } else if (/^\s*(import|from)\s+\S*$/.test(code)) {
    words = [...files.flatMap((name) => /^(\w+)\.py$/.exec(name)?.[1] ?? []), ...names.modules];
  } else {
    const globals = globalsOf(source, names);
    words = [...ownNames(source, caret, prefix, false), ...KEYWORDS[dialect], ...CONSTANTS, ...globals.filter((name) => lookUp(help, name)), ...globals];
  }
  // A word that is already whole needs no list, unless the user asks for the longer ones.
  if (!asked && words.includes(prefix)) return none;
  const matches = [...new Set(words)].filter((word) => word.toLowerCase().startsWith(prefix.toLowerCase()));
  return { prefix, owner, words: matches.sort((a, b) => Number(b.startsWith(prefix)) - Number(a.startsWith(prefix))) };
}
