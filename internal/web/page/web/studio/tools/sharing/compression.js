// Deflate and CRC-32, for links and zips.

/* eslint-disable compat/compat -- callers ask canCompress or requireCompression first */

import { t } from "../../../language.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** Deflate expands at most about 1,000 times, so one such piece gives at most 16 MB. */
const PIECE_BYTES = 16 << 10;

export const canCompress = () => "CompressionStream" in globalThis;

/** Fails with a message for the user in a browser that has no compression streams. */
export function requireCompression() {
  if (!canCompress()) throw new Error(t("This browser is too old for links and zips. Safari needs version 16.4."));
}

/**
 * @param {BlobPart[]} parts
 * @param {CompressionFormat} format
 */
export async function compress(parts, format) {
  return new Uint8Array(await new Response(new Blob(parts).stream().pipeThrough(new CompressionStream(format))).arrayBuffer());
}

/**
 * Returns null as soon as the result exceeds the limit. Fails if the data is damaged.
 * @param {Bytes} packed
 * @param {CompressionFormat} format
 * @param {number} limit
 * @returns {Promise<Bytes | null>}
 */
export async function decompress(packed, format, limit) {
  let offset = 0;
  // A browser expands each piece whole, so the limit holds only if the pieces are small.
  const pieces = new ReadableStream({
    pull(controller) {
      if (offset >= packed.length) controller.close();
      else controller.enqueue(packed.subarray(offset, offset + PIECE_BYTES));
      offset += PIECE_BYTES;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream(format)).getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > limit) {
      reader.cancel().catch(() => {}); // what follows no longer matters
      return null;
    }
    chunks.push(next.value);
  }
  const bytes = new Uint8Array(size);
  for (const chunk of chunks.reverse()) {
    size -= chunk.length;
    bytes.set(chunk, size);
  }
  return bytes;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Uint8Array} bytes */
export function crc32(bytes) {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
