// Loads the page's readers and writers of links and zips into Node, and makes input for them.

import { deflateSync } from "node:zlib";

Object.defineProperty(globalThis, "navigator", { value: { languages: ["en"] } });
Object.assign(globalThis, { document: { documentElement: {} }, addEventListener() {} });

const modules = ["link", "zip", "zipreader", "zipwriter", "importer", "../../project"].map((name) => import(`../internal/web/page/web/studio/tools/sharing/${name}.js`));
export const studio = Object.assign({}, ...(await Promise.all(modules)));

/** Returns a link's fragment with any header, right or wrong. */
export const forgeLink = (header, body = "") =>
  `#project=1.${deflateSync(Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), Buffer.from(body)])).toString("base64url")}.end`;

/** Does what the page does with a zip. `pick` is the end of the main script's path. */
export async function importZip(bytes, pick = "") {
  const entries = await studio.readZip(new File([bytes], "upload.zip"));
  const candidates = await studio.findCandidates(entries);
  const main = candidates.find(({ path }) => path.endsWith(pick));
  const { data, leftOut = [] } = main ? await studio.importProject(entries, main, candidates, "upload.zip") : {};
  return { candidates: candidates.map(({ path }) => path), data, leftOut: Object.fromEntries(leftOut) };
}
