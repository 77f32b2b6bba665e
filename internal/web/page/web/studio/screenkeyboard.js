// Fits the page above an on-screen keyboard, which browsers lay over it without changing its size.

/** A keyboard is taller than this, in pixels, and a browser's own bars are not. */
const MIN_KEYBOARD_HEIGHT = 120;

/** @param {import("./editor/editor.js").Editor} editor @param {HTMLElement} pane What must stay in view while it has the focus. */
export function avoidScreenKeyboard(editor, pane) {
  const viewport = window.visualViewport;
  if (!viewport) return;
  const fit = () => {
    const covered = pane.contains(document.activeElement) && viewport.scale < 1.01 && document.documentElement.clientHeight - viewport.height > MIN_KEYBOARD_HEIGHT;
    document.body.classList.toggle("screen-keyboard", covered);
    document.body.style.height = covered ? `${viewport.height}px` : "";
    if (!covered) return;
    document.body.style.setProperty("--visible-height", `${viewport.height}px`);
    scrollTo(0, 0);
    editor.revealCaret();
  };
  // The layout follows the keyboard and not the focus, so that a button does not move from under the finger that presses it.
  viewport.addEventListener("resize", fit);
}
