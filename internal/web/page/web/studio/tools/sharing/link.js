// A project in a link's fragment: "#project=1.DATA.end". People keep links, so a version is read for good.
//
// In version 1, DATA is unpadded base64url of a zlib stream. That holds one line of JSON, which is the
// project's details and "files": [[name, size], ...], and then the bytes of those files in order.
// The ending shows that the link is whole, and keeps chat programs from dropping a last "-" or "_".

import { t } from "../../../language.js";
import { loadValue, saveValue } from "../../../storage.js";
import { compress, decompress, requireCompression } from "./compression.js";
import { checkDetails } from "./details.js";
import { MAX_FILES, nameProblem, Project, toBytes, toContent } from "../../project.js";
import { contentKey } from "../storage/records.js";
import { fromBase64, toBase64 } from "../../base64.js";

/** @import {Bytes} from "./compression.js" */
/** @import {ProjectData} from "../../project.js" */

const PREFIX = "#project=";
const VERSION = 1;
/** Half of what Firefox allows in an address. */
export const MAX_LINK_LENGTH = 500_000;
const MAX_UNPACKED_BYTES = 8 << 20;

/** Whether a fragment is meant to hold a project. @param {string} hash */
export const isProjectLink = (hash) => hash.startsWith(PREFIX);

/** Returns a project's fragment, or null if it is too large for a link. @param {ProjectData} data */
export async function encodeLink({ files, ...details }) {
  requireCompression();
  const contents = Object.values(files).map(toBytes);
  const header = toBytes(`${JSON.stringify({ ...details, unsaved: undefined, files: Object.keys(files).map((name, i) => [name, contents[i].length]) })}\n`);
  if (contents.reduce((size, bytes) => size + bytes.length, header.length) > MAX_UNPACKED_BYTES) return null;
  const data = toBase64(await compress([header, ...contents], "deflate")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const hash = `${PREFIX}${VERSION}.${data}.end`;
  return hash.length > MAX_LINK_LENGTH ? null : hash;
}

const damaged = () => new Error(t("This link is damaged. Ask for it again, or for the project as a zip."));
const tooLarge = () => new Error(t("This link holds more than a link may. Ask for the project as a zip."));

/**
 * Fails with a message for the user.
 * @param {string} hash
 * @returns {Promise<ProjectData>}
 */
export async function decodeLink(hash) {
  requireCompression();
  // Mail programs break long lines, and a sentence's punctuation may follow the link.
  const [version, data, ending] = hash.slice(PREFIX.length).replace(/\s|%(?:20|0A|0D|09)/gi, "").split(".", 3);
  if (/^\d+$/.test(version) && Number(version) > VERSION) throw new Error(t("This was made with a newer Playfield. Open it in a newer studio."));
  if (!ending?.startsWith("end")) throw new Error(t("This link was cut short. Copy all of it, or ask for the project as a zip."));
  if (version !== "1") throw damaged();
  if (data.length > MAX_LINK_LENGTH) throw tooLarge();
  let bytes;
  try {
    const packed = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
    bytes = await decompress(packed, "deflate", MAX_UNPACKED_BYTES);
  } catch {
    throw damaged();
  }
  if (!bytes) throw tooLarge();
  return unpack(bytes);
}

/** @param {Bytes} bytes */
function unpack(bytes) {
  let offset = bytes.indexOf(10) + 1;
  let header;
  try {
    header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  } catch {
    throw damaged();
  }
  const details = checkDetails(header);
  if (!details || !Array.isArray(header.files)) throw damaged();
  if (header.files.length > MAX_FILES) throw tooLarge();
  const files = new Map();
  for (const entry of header.files) {
    const [name, size] = Array.isArray(entry) ? entry : [];
    if (typeof name !== "string" || name.length > 1000 || files.has(name) || !Number.isInteger(size) || size < 0 || size > bytes.length - offset) throw damaged();
    if (nameProblem(name)) throw new Error(`${damaged().message} ${nameProblem(name)}`);
    files.set(name, toContent(name, bytes.slice(offset, offset + size)));
    offset += size;
  }
  if (offset !== bytes.length || !files.has(details.main)) throw damaged();
  return { ...details, files: Object.fromEntries(files) };
}

/**
 * Returns the project in the page's address, or null if there is none. Fails with a message
 * for the user if the link is bad. The same link gives the same ID, which no stored project has.
 */
export async function projectFromLink() {
  const { hash } = location;
  if (!isProjectLink(hash)) return null;
  return new Project(await decodeLink(hash), "link", linkID(hash));
}

/** The browser's own salt keeps a link's author from choosing the ID of another link, and with it that game's stored values. @param {string} hash */
function linkID(hash) {
  if (typeof loadValue("linkSalt") !== "string") saveValue("linkSalt", crypto.getRandomValues(new BigUint64Array(1))[0].toString(36));
  return `link-${contentKey(loadValue("linkSalt") + hash)}`;
}
