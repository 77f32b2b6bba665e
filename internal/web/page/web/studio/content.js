// The studio's data files, which internal/web/studio/content makes.

import { t } from "../language.js";

/** Fails with a message for the user. @param {string} name */
export async function fetchContent(name) {
  const response = await fetch(new URL(`../content/${name}`, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Error(t("{file} could not be loaded. Check your connection, and try again.", { file: name }));
  return response;
}
