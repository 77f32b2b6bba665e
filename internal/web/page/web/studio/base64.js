// Bytes as base64, and back.

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  const pieces = [];
  // Spread syntax is seven times slower here.
  for (let i = 0; i < bytes.length; i += 0x8000) pieces.push(Reflect.apply(String.fromCharCode, null, bytes.subarray(i, i + 0x8000)));
  return btoa(pieces.join(""));
}

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
