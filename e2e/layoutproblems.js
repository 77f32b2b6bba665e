// Measures the page's layout from inside the browser.

/** Runs in the page, so it can use nothing from outside itself. Lists what is covered, cut off or out of reach. */
export function layoutProblems() {
  /** The lists and long texts, which may scroll. Nothing else may. */
  const SCROLLS_DOWN = ".scroll, .fault, [role=log], #stream, #studio :is(.faults, .tree, .lines)";
  const SCROLLS_ACROSS = "#studio :is(nav, .toolbar, .tree)";
  const PARTS = "canvas, #title-bar :is(button, h1 > *), #view-toolbar, #title-keys, .pad, .extras, aside, #playback-bar, .panel, #home > *";
  const CONTROLS = "button, select, textarea, input:not([type=radio])";

  const found = new Set();
  const shown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest("[inert]");
  const all = (selector) => [...document.querySelectorAll(selector)].filter(shown);
  const nameOf = (node) => node.id || node.ariaLabel || node.className || node.textContent.trim().slice(0, 30) || node.localName;
  const intersection = (a, b) => ({ left: Math.max(a.left, b.left), right: Math.min(a.right, b.right), top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom) });
  const isEmpty = (box, slack = 1) => box.right - box.left <= 1 || box.bottom - box.top <= slack;
  const sticksOutAcross = (box, outer) => box.left < outer.left - 1 || box.right > outer.right + 1;
  const sticksOutDown = (box, outer, slack = 1) => box.top < outer.top - slack || box.bottom > outer.bottom + slack;

  /** Returns the part of an element's box that its ancestors show, and reports any that cuts it with no way to scroll. */
  function visiblePart(box, element, name) {
    for (let outer = element; outer && !isEmpty(box); outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      if (style.overflowX === "visible") continue;
      const bounds = outer.getBoundingClientRect();
      const cutAcross = sticksOutAcross(box, bounds) && !outer.matches(SCROLLS_ACROSS) && style.textOverflow !== "ellipsis";
      const cutDown = sticksOutDown(box, bounds, 2) && !outer.matches(SCROLLS_DOWN);
      if (cutAcross || cutDown) found.add(`"${name}" is cut off by ${outer.id || outer.className || outer.localName}`);
      box = intersection(box, bounds);
    }
    return box;
  }

  /** Calls `visit` for each pair of items whose boxes overlap by more than `slack` pixels of height. */
  function overlaps(items, slack, visit) {
    items.forEach((a, i) => items.slice(0, i).filter((b) => !isEmpty(intersection(a.box, b.box), slack)).forEach((b) => visit(a, b)));
  }
  const measured = (element) => ({ element, name: nameOf(element), box: visiblePart(element.getBoundingClientRect(), element.parentElement, nameOf(element)) });

  // A form may cover all but the title bar. A result covers the picture only where there is no room for both, and the start panel never.
  const mayCover = (panel, other) => (panel.matches("[data-place=over] > .panel") && other.matches("canvas"))
    || (panel.matches("#overlay:not(.pause, .start, .end) > .panel") && other.matches(":not(#title-bar *)"));
  overlaps(all(PARTS).map(measured), 1, (a, b) => {
    if (!mayCover(a.element, b.element)) found.add(`${a.name} covers ${b.name}`);
  });

  // Every control, and every line of text, within the part that it belongs to.
  const contents = all(CONTROLS).map(measured);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    const name = walker.currentNode.data.trim().slice(0, 30);
    if (!name || !shown(element) || element.closest("select, textarea, .listing, .tree, #notices")) continue;
    let block = element;
    while (getComputedStyle(block).display === "inline") block = block.parentElement;
    range.selectNode(walker.currentNode);
    for (const line of range.getClientRects()) {
      const box = visiblePart(line, element, name);
      const spacesHang = getComputedStyle(block).whiteSpace === "pre-wrap"; // past the end of a line
      if (!isEmpty(box) && !spacesHang && sticksOutAcross(box, block.getBoundingClientRect())) found.add(`"${name}" is wider than its box`);
      if (!element.closest("button")) contents.push({ element, name, box });
    }
  }
  // The boxes of neighbouring lines overlap a little where the letters do not, and so do those of the round buttons.
  overlaps(contents.filter(({ element }) => !element.closest(".pad")), 8, (a, b) => {
    if (a.element !== b.element && a.element.closest(PARTS) === b.element.closest(PARTS)) found.add(`"${a.name}" runs into "${b.name}"`);
  });

  for (const element of all(".panel, .scroll, #home, #title-bar, #playback-bar")) {
    if (element.scrollWidth > element.clientWidth + 1) found.add(`${nameOf(element)} is too wide`);
    if (element.scrollHeight > element.clientHeight + 1 && !element.matches(SCROLLS_DOWN)) found.add(`${nameOf(element)} is too tall`);
  }
  for (const element of all("[role=log] > :last-child")) {
    if (element.getBoundingClientRect().bottom > element.closest("aside").getBoundingClientRect().bottom + 1) found.add("the newest print is out of view");
  }
  for (const element of all("canvas, [type=range]")) {
    const { width, height } = element.getBoundingClientRect();
    if (element.localName === "canvas" ? Math.max(width, height) < 150 : width < 40) found.add(`${nameOf(element)} is too small`);
  }
  return [...found];
}
