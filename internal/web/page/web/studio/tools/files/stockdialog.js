// The browser for the stock sprites, sounds and music.

import { button, el, icon, setChildren } from "../../../dom.js";
import { t } from "../../../language.js";
import { findName, freeName } from "./filenames.js";
import { codeLine, showProjectDialog, SoundPreview, StatusLine } from "./fileparts.js";
import { writeFiles } from "./filesize.js";
import { animatedPicture, showPicture } from "../pixels/picturefiles.js";
import { editPicture } from "../pixels/pixeleditor.js";
import { copyStandIns, fetchStockSound, loadStock, stockFileName, stockFiles } from "./stock.js";
import { isPygameZero, pictureCode, soundCode } from "./usage.js";

/** @import {App} from "../../../app.js" */
/** @import {Project} from "../../project.js" */
/** @import {StockItem} from "./stock.js" */

/**
 * Fails with a message for the user.
 * @param {App} app
 * @param {Project} project
 * @param {() => void} onEdit Called when the pixel editor has taken over.
 */
export async function showStockArt(app, project, onEdit) {
  const { items } = await loadStock();
  const pygameZero = isPygameZero(project);
  const status = new StatusLine();
  const preview = new SoundPreview();
  const details = el("div", { className: "details" });

  /** The first copy takes the stock name, so that the game uses it at once. @param {StockItem} item */
  async function addCopy(item) {
    const file = freeName(project.names, stockFileName(item));
    const files = await stockFiles(app, item, file);
    const taken = Object.keys(files).find((name) => findName(project.names, name));
    if (taken) throw new Error(t("The project already has {files}.", { files: taken }));
    const note = await copyStandIns(app, project, [file]);
    writeFiles(project, files);
    app.workspace.apply();
    return { file, message: `${t("Added {files}.", { files: Object.keys(files).join(", ") })} ${note}` };
  }

  /** @param {StockItem} item */
  function select(item) {
    const { name, folder, frames } = item;
    for (const [other, tile] of tiles) tile.setAttribute("aria-pressed", String(other === item));
    const edit = status.guard(async () => {
      const { file, message } = await addCopy(item);
      await editPicture(app, project, file, message);
      dialog.close();
      onEdit();
    });
    setChildren(details,
      frames && el("div", { className: "frames" }, ...frames.map((frame) => showPicture(frame))),
      codeLine(frames ? pictureCode([name], pygameZero) : soundCode(name, folder === "music", pygameZero), status),
      pygameZero && el("small", {}, t("Pygame Zero needs a file for it, so add a copy.")),
      el("div", { className: "actions" },
        frames && button(t("Edit a copy"), edit, "primary"),
        button(t("Add a copy"), status.guard(async () => status.say((await addCopy(item)).message)))));
  }

  const tiles = new Map(items.map((item) => {
    const { name, frames } = item;
    const onclick = status.guard(async () => {
      select(item);
      if (!frames) await preview.toggle(name, () => fetchStockSound(app, name));
    });
    return [item, el("button", { type: "button", translate: false, onclick }, frames ? animatedPicture(() => frames) : icon("sound"), name)];
  }));
  const sections = Object.entries({ images: t("Pictures"), sounds: t("Sounds"), music: t("Music") }).map(([folder, title]) =>
    el("section", { "aria-label": title }, el("h3", {}, title), ...[...tiles].flatMap(([item, tile]) => (item.folder === folder ? [tile] : []))));
  const search = el("input", { type: "text", placeholder: t("Search by English name"), "aria-label": t("Search by English name"), autocapitalize: "none" });
  search.oninput = () => {
    for (const [{ name }, tile] of tiles) tile.hidden = !name.includes(search.value.trim().toLowerCase());
    for (const section of sections) section.hidden = !section.querySelector("button:not([hidden])");
    status.say(sections.every(({ hidden }) => hidden) ? t("Nothing has that name.") : "");
  };

  select(items[0]);
  const dialog = showProjectDialog(app, t("Stock art"), "stock-art", () => {}, search, el("div", { className: "tiles" }, ...sections), details, status.element);
  dialog.addEventListener("close", () => preview.close());
}
