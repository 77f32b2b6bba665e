// The references from Tiled's maps, tilesets and templates to other files.

import { splitName } from "./filenames.js";

const XML_REFERENCE = /(<(?:tileset|image|object)\s(?:[^<>]*?\s)?(?:source|template)=")([^"<]+)"/g;
const JSON_REFERENCE = /("(?:source|image|template)"\s*:\s*")((?:[^"\\]|\\.)+)"/g;
const ENTITIES = [["<", "&lt;"], [">", "&gt;"], ['"', "&quot;"], ["'", "&apos;"], ["&", "&amp;"]];

/** Reports whether Tiled wrote a file, by its name or, for JSON, by its text. @type {(name: string, content: unknown) => boolean} */
export function isTiledFile(name, content) {
  return /\.(tmx|tmj|tsx|tsj|tx|tj)$/i.test(name) || (/\.json$/i.test(name) && typeof content === "string" && content.includes('"tilewidth"'));
}

/** @type {(name: string, content: unknown) => boolean} */
export const isTiledMap = (name, content) => /\.tm[xj]$/i.test(name) || (/\.json$/i.test(name) && isTiledFile(name, content) && String(content).includes('"layers"'));

/**
 * Replaces each reference in a file's text by what `visit` returns for it. Paths use "/".
 * @param {string} text
 * @param {(path: string) => string} visit
 */
export function mapReferences(text, visit) {
  const isXML = text.trimStart().startsWith("<");
  return text.replace(isXML ? XML_REFERENCE : JSON_REFERENCE, (whole, before, /** @type {string} */ written) => {
    const path = (isXML ? ENTITIES.reduce((text, [plain, entity]) => text.replaceAll(entity, plain), written) : unescapeJSON(written)).replaceAll("\\", "/");
    const changed = path && visit(path);
    if (changed === path) return whole;
    return `${before}${isXML ? ENTITIES.reduceRight((text, [plain, entity]) => text.replaceAll(plain, entity), changed) : JSON.stringify(changed).slice(1, -1)}"`;
  });
}

/** Returns empty for a malformed string, which the host reports with the map. @type {(written: string) => string} */
function unescapeJSON(written) {
  try {
    return JSON.parse(`"${written}"`);
  } catch {
    return "";
  }
}

/** Returns the file that a reference means, or empty if it is outside the project. @type {(from: string, path: string) => string} */
export function resolveReference(from, path) {
  if (path.startsWith("/") || path.includes(":")) return "";
  const parts = [];
  for (const part of (splitName(from).folder + path).split("/")) {
    if (part === ".." && !parts.length) return "";
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/").normalize("NFC");
}
