// The Share dialog, and the buttons that a visitor gets with a shared project.

import { button, byId, el, setChildren, translatedText, saveBlob } from "../../../dom.js";
import { t } from "../../../language.js";
import { loadValue, saveValue } from "../../../storage.js";
import { showDialog } from "../../dialog.js";
import { addImportButtons } from "./importdialog.js";
import { addProject } from "../storage/library.js";
import { encodeLink } from "./link.js";
import { playableSite } from "./playablesite.js";
import { downloadProject, fileStem } from "./zip.js";

/** @import {App} from "../../../app.js" */
/** @import {Project} from "../../project.js" */

/** Chat programs commonly limit a message to this many characters. */
const SAFE_LINK_LENGTH = 2000;

const isSite = "site" in document.body.dataset;

/** @param {App} app */
export function addSharing(app) {
  const { workspace, studio } = app;
  /** @type {(getText: () => string, action: (project: Project) => void, className?: string) => HTMLElement} */
  const projectButton = (getText, action, className = "") =>
    el("button", { type: "button", className, hidden: true, onclick: () => workspace.project && action(workspace.project) }, translatedText(getText));
  const share = projectButton(() => t("Share"), (project) => showShareDialog(app, project));
  const seeCode = projectButton(() => t("See the code"), () => studio.setCodeVisible(true), "see-code");
  const remix = projectButton(() => t("Remix"), (project) => {
    remix.hidden = true; // a double click makes one copy
    void addProject(app, { ...project.data, name: t("{name} (remix)", { name: project.details.name }) });
  }, "primary");
  addImportButtons(app);
  studio.toolbar.append(share);
  byId("title-bar").querySelector("h1")?.after(el("div", { className: "visitor" }, seeCode, remix));

  let wasLink = false;
  workspace.on("open", () => {
    const place = workspace.project?.place;
    const isLink = place === "link";
    share.hidden = !place || place === "host"; // that page has only the scripts
    seeCode.hidden = remix.hidden = !isLink;
    if (isLink || wasLink) studio.setCodeVisible(!isLink);
    wasLink = isLink;
  });
}

/** @type {(app: App, project: Project) => void} */
function showShareDialog(app, project) {
  showDialog(t("Share"), "share",
    app.state.studio?.fault && warning(t("The project has an error, which others will meet too.")),
    linkSection(app, project),
    section(t("Zip"), el("p", {}, t("All the files, to keep, to hand in, or to open here again.")),
      el("small", {}, t("To play it on a computer, unpack it and run:"), " ",
        command("play", ...(project.details.bot ? [project.details.bot.game, "--bot"] : []), project.details.main)),
      ...taskButton(t("Download the zip"), () => downloadProject(project))),
    !project.details.bot && siteSection(project));
}

/** @type {(title: string, ...content: import("../../../dom.js").Child[]) => HTMLElement} */
const section = (title, ...content) => el("section", {}, el("h3", {}, title), ...content);

/** @param {string[]} words */
const command = (...words) => el("code", {}, ["playfield", ...words].map((word) => (/^[\p{L}\p{N}._-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" "));

/** Returns a button, and the place for its error, since a toast would lie behind the dialog. @type {(text: string, task: () => Promise<void>) => HTMLElement[]} */
function taskButton(text, task) {
  const status = el("p", { role: "status" });
  const start = button(text, async () => {
    if (start.ariaBusy) return;
    start.ariaBusy = "true";
    setChildren(status, t("Packing…"));
    await task().then(() => setChildren(status), (error) => setChildren(status, warning(error.message)));
    start.ariaBusy = null;
  });
  return [start, status];
}

/** @param {string} text */
const warning = (text) => el("span", { className: "warning" }, text);

/** @param {Project} project */
function siteSection(project) {
  const about = el("p", {}, t("The game alone, for any web host or itch.io. It works offline."));
  if (isSite) {
    const download = async () => saveBlob(`${fileStem(project)}-site.zip`, await playableSite(project.data));
    return section(t("Playable site"), about, ...taskButton(t("Download the site"), download));
  }
  return section(t("Playable site"), about,
    el("small", {}, project.place === "folder" ? t("In the game's folder, run:") : t("Unpack the zip, and in its folder run:"), " ",
      command("export", project.details.main, "-o", `${fileStem(project)}-site.zip`)));
}

/** Returns a typed address without its fragment, or empty if it is no web address. @param {string} text */
function webAddress(text) {
  try {
    const url = new URL(text.includes("://") ? text : `https://${text}`);
    return /^https?:$/.test(url.protocol) ? url.href.split("#")[0] : "";
  } catch {
    return "";
  }
}

/** @type {(app: App, project: Project) => HTMLElement} */
function linkSection(app, project) {
  const body = el("div", {}, t("Packing…"));
  encodeLink(project.data).then(
    (hash) => setChildren(body, ...(hash ? linkFields(app, hash) : [warning(t("This project is too large for a link. Share its zip instead."))])),
    (error) => setChildren(body, warning(error.message)));
  return section(t("Link"), body);
}

/** @type {(app: App, hash: string) => import("../../../dom.js").Child[]} */
function linkFields(app, hash) {
  const isLocal = !isSite || /^(.*\.)?localhost$|^127\.|^\[::1\]$/.test(location.hostname);
  const stored = loadValue("studioAddress");
  const address = el("input", { type: "text", inputMode: "url", spellcheck: false, value: isLocal && typeof stored === "string" ? stored : "", oninput: () => {
    saveValue("studioAddress", address.value || undefined);
    update();
  } });
  const link = el("input", { type: "text", readOnly: true, "aria-label": t("Link"), onfocus: () => link.select() });
  const notes = el("p", { role: "status" });
  const copy = button(t("Copy the link"), async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      copy.textContent = t("Copied");
    } catch {
      // There is no clipboard over plain HTTP, or in some frames.
      copy.textContent = document.execCommand("copy") ? t("Copied") : t("Copy the selected text");
    }
  }, "primary");
  const row = el("div", { className: "copy" }, link, copy);

  function update() {
    const typed = address.value.trim();
    const base = typed ? webAddress(typed) : app.runsProjects && location.href.split("#")[0];
    row.hidden = !base;
    link.value = base ? base + hash : "";
    copy.textContent = t("Copy the link");
    setChildren(notes,
      typed && !base && warning(t("That is not a web address.")),
      !typed && !base && warning(t("A link needs a studio's site to open in.")),
      !typed && base && isLocal && warning(t("This link points at this computer, so it will not work for other people.")),
      link.value.length > SAFE_LINK_LENGTH && warning(t("It has {count} characters, and chat or mail programs may cut it. The zip is safer there.", { count: link.value.length })));
  }

  update();
  return [el("p", {}, t("The link holds the project as it is now. No server stores it.")), row, notes,
    isLocal && el("label", {}, el("small", {}, t("To open it in a studio on the web, give that studio's address:")), address)];
}
