// Writes zip files.

import { canCompress, compress, crc32 } from "./compression.js";
import { toBytes } from "../../project.js";

/** @import {Content} from "../../project.js" */

/** Packs little-endian numbers, each given with its size in bytes. @param {[number, number][]} fields */
const pack = (...fields) => Uint8Array.from(fields.flatMap(([value, size]) => Array.from({ length: size }, (_, i) => (value >>> (8 * i)) & 255)));

/** Returns a zip with UTF-8 names. It can hold 65,535 files and 4 GB. @param {Record<string, Content>} files */
export async function writeZip(files) {
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
  const date = (Math.max(now.getFullYear() - 1980, 0) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const entries = [];
  const directory = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const name = toBytes(path);
    const bytes = toBytes(content);
    const deflated = canCompress() ? await compress([bytes], "deflate-raw") : bytes;
    const data = deflated.length < bytes.length ? deflated : bytes;
    // The version needed, the flag for UTF-8, and the method come first. There is no extra field.
    const header = pack([20, 2], [0x800, 2], [data === bytes ? 0 : 8, 2], [time, 2], [date, 2], [crc32(bytes), 4], [data.length, 4], [bytes.length, 4], [name.length, 2], [0, 2]);
    entries.push(pack([0x04034b50, 4]), header, name, data);
    // Made on Unix, as Info-ZIP otherwise takes the name for a DOS one. No comment, disk 0, and mode 644.
    directory.push(pack([0x02014b50, 4], [0x0314, 2]), header, pack([0, 2], [0, 2], [0, 2], [0o100644 << 16, 4], [offset, 4]), name);
    offset += 4 + header.length + name.length + data.length;
  }
  const count = Object.keys(files).length;
  const size = directory.reduce((size, part) => size + part.length, 0);
  const end = pack([0x06054b50, 4], [0, 4], [count, 2], [count, 2], [size, 4], [offset, 4], [0, 2]);
  return new Blob([...entries, ...directory, end], { type: "application/zip" });
}
