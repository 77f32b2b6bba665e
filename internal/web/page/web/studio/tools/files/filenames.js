// The names of a project's files, which use "/" between folders.

/** Splits a name. The folder keeps its slash, and the extension its dot. @param {string} name */
export function splitName(name) {
  const [, folder = "", stem = "", extension = ""] = /^(.*\/)?(.*?)(\.[^./]*)?$/s.exec(name) ?? [];
  return { folder, stem, extension };
}

/** @param {string} name */
export const baseName = (name) => name.slice(name.lastIndexOf("/") + 1);

/** Returns the nearest name that Python can import, or use as an attribute. @param {string} text */
export function identifier(text) {
  const plain = text.normalize("NFC").replace(/[^\p{L}\p{M}\p{Nd}_]+/gu, " ").trim().replaceAll(" ", "_");
  return /^[\p{L}_]/u.test(plain) ? plain : `file${plain && "_"}${plain}`;
}

/** Returns the nearest name that Pygame Zero accepts for a picture, a sound or a font. @param {string} name */
export function assetName(name) {
  const { folder, stem, extension } = splitName(name.toLowerCase());
  return folder + identifier(stem) + extension;
}

/** Finds a name whatever its letter case, which Windows and macOS ignore. @type {(names: Iterable<string>, name: string) => string | undefined} */
export const findName = (names, name) => [...names].find((other) => other.toLowerCase() === name.toLowerCase());

/** Returns the name, with a number added if it is taken. @type {(names: string[], name: string) => string} */
export function freeName(names, name) {
  const { folder, stem, extension } = splitName(name);
  for (let n = 2; findName(names, name); n++) name = `${folder}${stem}_${n}${extension}`;
  return name;
}

/** Returns the file of a picture's frame. Frame 0 is the picture's own file. @type {(first: string, index: number) => string} */
export function frameName(first, index) {
  const { folder, stem, extension } = splitName(first);
  return index ? `${folder}${stem}_frame${index + 1}${extension}` : first;
}

/** Returns a file and, if it is a PNG picture, its further frames. @type {(names: string[], first: string) => string[]} */
export function frameNames(names, first) {
  const frames = [first];
  while (/\.png$/i.test(first) && names.includes(frameName(first, frames.length))) frames.push(frameName(first, frames.length));
  return frames;
}
