// Lists a zip file, and unpacks an entry only when it is asked for.

import { t } from "../../../language.js";
import { crc32, decompress, requireCompression } from "./compression.js";

/** @import {Bytes} from "./compression.js" */

/**
 * A file in a zip or a folder.
 * @typedef {object} Entry
 * @property {string} name Its path, with "/" between folders. That of a folder that was not entered ends with one.
 * @property {number} size
 * @property {() => Promise<Bytes>} read Returns exactly that many bytes, or fails with the reason, for the user.
 */

const MAX_DIRECTORY_BYTES = 16 << 20;
const ZIP64 = 0xffffffff;

/** The upper half of code page 850, in which Windows writes names in western Europe and Latin America. */
const CP850 = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0";

/** The encodings that Windows uses elsewhere, by language. @type {[RegExp, string][]} */
const LEGACY_ENCODINGS = [[/^zh-(TW|HK|MO|Hant)/i, "big5"], [/^zh/, "gbk"], [/^ja/, "shift_jis"], [/^ko/, "euc-kr"], [/^(ru|uk|be|bg)\b/, "ibm866"]];

/** Many programs write UTF-8 without its flag. A zip names no other encoding, so the browser's languages decide. @param {Uint8Array} bytes */
function decodeName(bytes) {
  const legacy = navigator.languages.flatMap((tag) => LEGACY_ENCODINGS.find(([pattern]) => pattern.test(tag))?.[1] ?? []);
  for (const encoding of ["utf-8", ...legacy]) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      // Try the next.
    }
  }
  return Array.from(bytes, (byte) => (byte < 128 ? String.fromCharCode(byte) : CP850[byte - 128])).join("");
}

/** Reads little-endian numbers. Anything out of range is a RangeError. */
class Fields {
  /** @param {Bytes} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** @type {(start: number, length: number) => Fields} */
  part(start, length) {
    if (start < 0 || start + length > this.bytes.length) throw new RangeError("past the end");
    return new Fields(this.bytes.subarray(start, start + length));
  }

  /** @type {(start: number, length: number) => number} */
  number(start, length) {
    return this.part(start, length).bytes.reduceRight((value, byte) => value * 256 + byte, 0);
  }

  /** @param {number} signature */
  expect(signature) {
    if (this.number(0, 4) !== signature) throw new RangeError("wrong signature");
    return this;
  }
}

/** @type {(zip: Blob, start: number, length: number) => Promise<Fields>} */
async function readPart(zip, start, length) {
  if (start < 0 || start + length > zip.size) throw new RangeError("past the end");
  return new Fields(new Uint8Array(await zip.slice(start, start + length).arrayBuffer()));
}

/** Returns where the central directory is. @param {Blob} zip */
async function findDirectory(zip) {
  const tailSize = Math.min(zip.size, 20 + 22 + 0xffff); // a comment may follow the end record
  const tail = await readPart(zip, zip.size - tailSize, tailSize);
  let end = tailSize - 22;
  while (tail.number(end, 4) !== 0x06054b50) end--;
  if (end < 20 || tail.number(end - 20, 4) !== 0x07064b50) return { size: tail.number(end + 12, 4), start: tail.number(end + 16, 4) };
  const zip64 = (await readPart(zip, tail.number(end - 12, 8), 56)).expect(0x06064b50);
  return { size: zip64.number(40, 8), start: zip64.number(48, 8) };
}

/** Returns an entry's extra fields by their IDs. @param {Fields} extra */
function extraFields(extra) {
  /** @type {Map<number, Fields>} */
  const fields = new Map();
  for (let at = 0; at + 4 <= extra.bytes.length; at += 4 + extra.number(at + 2, 2)) {
    fields.set(extra.number(at, 2), new Fields(extra.bytes.subarray(at + 4, at + 4 + extra.number(at + 2, 2))));
  }
  return fields;
}

/**
 * Sizes come from the central directory, since a local header has none where a data descriptor is used.
 * @param {Blob} zip
 * @param {Fields} header
 * @returns {Entry}
 */
function entryOf(zip, header) {
  const rawName = header.part(46, header.number(28, 2)).bytes;
  const extra = extraFields(header.part(46 + rawName.length, header.number(30, 2)));
  const unicodeName = extra.get(0x7075);
  const name = decodeName(unicodeName?.number(1, 4) === crc32(rawName) ? unicodeName.bytes.subarray(5) : rawName);
  let wide = 0;
  const [size, packedSize, start] = [24, 20, 42].map((at) => (header.number(at, 4) === ZIP64 ? (extra.get(1)?.number(8 * wide++, 8) ?? ZIP64) : header.number(at, 4)));
  const method = header.number(10, 2);

  async function unpack() {
    if (packedSize > 2 * size + 1024) return null;
    const local = (await readPart(zip, start, 30)).expect(0x04034b50);
    const { bytes } = await readPart(zip, start + 30 + local.number(26, 2) + local.number(28, 2), packedSize);
    return method === 0 || !packedSize ? bytes : decompress(bytes, "deflate-raw", size);
  }

  async function read() {
    if (header.number(8, 2) & 1) throw new Error(t("Locked with a password. Unpack the zip, and open the folder."));
    if (method !== 0 && method !== 8) throw new Error(t("Packed in a way that the studio cannot read. Unpack the zip, and open the folder."));
    if (header.number(5, 1) === 3 && header.number(40, 2) >> 12 === 0o12) throw new Error(t("A link to another file."));
    const bytes = await unpack().catch(() => null);
    if (bytes?.length !== size || crc32(bytes) !== header.number(16, 4)) throw new Error(t("Damaged in the zip."));
    return bytes;
  }

  return { name: name.replaceAll("\\", "/").replace(/^(\.\/)+/, ""), size, read };
}

/** Returns a zip's files, without its folders. Fails with a message for the user. @param {File} zip */
export async function readZip(zip) {
  requireCompression();
  const entries = [];
  try {
    const { start, size } = await findDirectory(zip);
    if (size > MAX_DIRECTORY_BYTES) throw new Error(t("{file} holds too many files. Open only the game's folder.", { file: zip.name }));
    for (let rest = await readPart(zip, start, size); rest.bytes.length;) {
      entries.push(entryOf(zip, rest.expect(0x02014b50)));
      rest = new Fields(rest.bytes.subarray(46 + rest.number(28, 2) + rest.number(30, 2) + rest.number(32, 2)));
    }
  } catch (error) {
    if (error instanceof RangeError) throw new Error(t("{file} is damaged, or is not a zip.", { file: zip.name }));
    throw error instanceof DOMException ? new Error(t("{file} cannot be read.", { file: zip.name })) : error;
  }
  return entries.filter(({ name }) => name && !name.endsWith("/"));
}
