// Makes a game's own static site from the files of the studio's site. internal/web/export/template.go is the other half.

import { t } from "../../../language.js";
import { fetchContent } from "../../content.js";
import { toBytes } from "../../project.js";
import { toBase64 } from "../../base64.js";
import { writeZip } from "./zipwriter.js";

/** @import {Content, ProjectData} from "../../project.js" */

/** @param {string} name A path from the folder of this export's version. */
async function fetchOwnFile(name) {
  const bytes = await fetch(new URL(`../../../${name}`, import.meta.url)).then((response) => (response.ok ? response.arrayBuffer() : null)).catch(() => null);
  if (!bytes) throw new Error(t("{file} could not be loaded. Check your connection, and try again.", { file: name }));
  return new Uint8Array(bytes);
}

/** Returns the site as a zip. Fails with a message for the user. @param {ProjectData} data */
export async function playableSite({ name, main, files }) {
  /** @type {{texts: Record<string, string>, shared: string[], versioned: string[]}} */
  const template = await (await fetchContent("site.json")).json();
  const version = `v${Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  /** @type {Record<string, Content>} */
  const site = {};
  for (const [file, text] of Object.entries(template.texts)) {
    const title = file.endsWith(".html") ? name.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`) : JSON.stringify(name).slice(1, -1);
    site[file] = text.replaceAll("v@HASH@", version).replaceAll("@TITLE@", () => title);
  }
  await Promise.all([
    ...template.shared.map(async (file) => (site[file] = await fetchOwnFile(`../${file}`))),
    ...template.versioned.map(async (file) => (site[`${version}/${file}`] = await fetchOwnFile(file))),
  ]);
  const encoded = Object.fromEntries(Object.entries(files).map(([file, content]) => [file, toBase64(toBytes(content))]));
  site[`${version}/plan.json`] = JSON.stringify({ project: { name, main, files: encoded } });
  return writeZip(site);
}
