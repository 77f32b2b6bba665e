// A lesson's text, beside its code.

import { bindLabel, byId, el, iconButton, setChildren, translatedText } from "../../../dom.js";
import { t } from "../../../language.js";
import { loadValue, saveValue } from "../../../storage.js";
import { titleOf } from "./course.js";
import { tokenize } from "../../editor/highlight.js";

/** @import {Child} from "../../../dom.js" */
/** @import {Course, Lesson, Piece} from "./course.js" */

/**
 * @typedef {object} Actions
 * @property {(lesson: Lesson) => void} open
 * @property {() => void} list
 * @property {() => void} close
 */

export class LessonPane {
  #element = bindLabel(byId("lesson"), () => t("Lesson"));
  #title = el("h2", {});
  #text = el("article", { lang: "en" });
  #commands = el("code", {});
  #howToStart = el("section", {}, el("p", {}, translatedText(() => t("For this lesson's code, stop Playfield in the terminal, and type:"))), el("pre", {}, this.#commands));
  #scroller = bindLabel(el("div", { className: "text", tabIndex: 0, role: "group" }), () => t("The lesson's text"));
  #previous;
  #next;
  /** @type {Lesson | undefined} */
  #lesson;
  #course;

  /**
   * @param {Course} course
   * @param {Actions} actions
   */
  constructor(course, actions) {
    this.#course = course;
    const step = (/** @type {number} */ by) => () => this.#lesson && actions.open(course.lessons[course.lessons.indexOf(this.#lesson) + by]);
    this.#previous = iconButton("left", () => t("Previous lesson"), step(-1));
    this.#next = [iconButton("right", () => t("Next lesson"), step(1)), el("button", { type: "button", onclick: step(1) }, translatedText(() => t("On to the next lesson")))];
    const footer = el("footer", {}, this.#next[1], el("button", { type: "button", onclick: actions.list }, translatedText(() => t("All lessons"))));
    const close = iconButton("down", () => t("Hide the lesson"), actions.close);
    setChildren(this.#scroller, this.#howToStart, this.#text, footer);
    setChildren(this.#element, el("header", {}, this.#title, this.#previous, this.#next[0], close), this.#scroller);

    this.#scroller.onscroll = () => this.#savePosition();
    new ResizeObserver(() => this.#restorePosition()).observe(this.#scroller);
    // Reached by Tab, the pane takes the keys that scroll and press. After a click they still go to the game.
    this.#element.addEventListener("focusin", ({ target }) => {
      this.#element.toggleAttribute("data-typing", target instanceof Element && target.matches(":focus-visible"));
    });
  }

  /**
   * @param {Lesson | undefined} lesson Without one, the pane is hidden.
   * @param {boolean} lacksCode Whether the code beside it is another game's. It then says how to get the lesson's.
   */
  show(lesson, lacksCode) {
    this.#element.hidden = !lesson;
    if (!lesson) return;
    this.#howToStart.hidden = !lacksCode;
    this.#previous.disabled = lesson === this.#course.lessons[0];
    for (const next of this.#next) next.disabled = lesson === this.#course.lessons.at(-1);
    setChildren(this.#title, titleOf(lesson));
    if (lesson === this.#lesson) return;
    this.#lesson = lesson;
    const introduction = el("details", {}, el("summary", {}, "How the lessons work"), el("div", {}, ...this.#course.introduction.map(render)));
    introduction.open = lesson === this.#course.lessons[0];
    setChildren(this.#text, !lesson.botGame && introduction, el("div", {}, ...lesson.text.map(render)));
    setChildren(this.#commands, lesson.commands);
    this.#restorePosition();
  }

  /** The position is the number of the paragraph at the top, and how far into it, so it holds at any width. */
  #savePosition() {
    if (!this.#lesson || !this.#scroller.clientHeight || !this.#howToStart.hidden) return;
    const { top } = this.#scroller.getBoundingClientRect();
    const boxes = this.#paragraphs().map(([number, paragraph]) => ({ number, box: paragraph.getBoundingClientRect() }));
    const { number, box } = boxes.find(({ box }) => box.bottom > top) ?? boxes[boxes.length - 1];
    saveValue(`lesson/${this.#lesson.id}`, [number, (top - box.top) / box.height]);
  }

  #restorePosition() {
    if (!this.#lesson) return;
    const stored = loadValue(`lesson/${this.#lesson.id}`);
    const [number, fraction] = Array.isArray(stored) ? stored : [];
    const box = new Map(this.#paragraphs()).get(number)?.getBoundingClientRect();
    if (box && this.#howToStart.hidden) this.#scroller.scrollTop += box.top + Number(fraction) * box.height - this.#scroller.getBoundingClientRect().top;
    else this.#scroller.scrollTop = 0;
  }

  /** The paragraphs, tables and so on that are not folded away, each with its number among them all. */
  #paragraphs() {
    return [...this.#text.querySelectorAll("summary, div > *:not(details)").entries()].filter(([, paragraph]) => !paragraph.matches("details:not([open]) > div > *"));
  }
}

/**
 * @param {Piece} piece
 * @returns {Child}
 */
function render(piece) {
  if (typeof piece === "string") return piece;
  const { tag, class: className = "", children = [] } = piece;
  return el(tag, { className }, ...(className === "language-python" ? highlight(children.join("")) : children.map(render)));
}

/** Returns Python in the editor's colours. @param {string} code */
function highlight(code) {
  let open = "";
  return code.split(/^/m).flatMap((line) => {
    const { spans, quote } = tokenize(line, "python", open);
    open = quote;
    const pieces = spans.flatMap(({ from, to, kind }, i) => [line.slice(spans[i - 1]?.to ?? 0, from), el("span", { className: kind }, line.slice(from, to))]);
    return [...pieces, line.slice(spans.at(-1)?.to ?? 0)];
  });
}
