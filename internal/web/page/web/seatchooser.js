// The start screen's choice of who takes each seat.

import { el, setChildren } from "./dom.js";
import { t } from "./language.js";

/** @import {App} from "./app.js" */
/** @import {Occupant} from "./seats.js" */

/** @type {(app: App, onChange: () => void) => HTMLElement} */
export function seatChooser(app, onChange) {
  const { seats } = app;
  const cells = seats.occupants.map((occupant, seat) => {
    const name = t("Player {number}", { number: seat + 1 });
    const list = occupant.choice && occupantList(seats.candidates, occupant, name, (id) => {
      seats.choose(seat, id);
      update();
      onChange();
    });
    const detail = el("small", {});
    return { detail, element: el("div", { className: "seat" }, el("b", {}, name), list ?? el("span", { className: "fixed" }, occupant.label), detail) };
  });
  const note = el("small", { className: "note", "aria-live": "polite" });

  function update() {
    const { occupants } = seats;
    occupants.forEach(({ kind, help, choice }, seat) => {
      cells[seat].element.dataset.kind = kind;
      setChildren(cells[seat].detail, choice ? help : t("Set by --bot"));
    });
    const served = !("site" in document.body.dataset);
    const canInvite = served && !app.arcade.rooms && occupants.filter(({ choice }) => choice).length > 1;
    setChildren(note, canInvite && t("Start Playfield with --lan to let others join from their own devices."));
  }
  update();
  return el("div", { className: `seats of${cells.length}`, role: "group", "aria-label": t("Players") }, ...cells.map(({ element }) => element), note);
}

/** @type {(candidates: Occupant[], chosen: Occupant, name: string, choose: (id: string) => void) => HTMLSelectElement} */
function occupantList(candidates, chosen, name, choose) {
  const list = el("select", { "aria-label": name, oninput: () => choose(list.value) },
    ...candidates.map(({ id, kind, label }) =>
      el("option", { value: id, selected: id === chosen.id }, kind === "bot" ? t("Bot: {name}", { name: label }) : label)));
  return list;
}
