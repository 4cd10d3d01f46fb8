"""Finds the text on a page that cannot be read: cut off, squeezed, covered, or written over."""

# Only a long word, such as a nick, may end in "…", and enough of it must stay to tell it by.
LONGEST_WHOLE, SHORTEST_STUMP = 12, 5
# What is meant to lie over other things for a while.
OVERLAYS = """
    dialog, .menu[open] > :not(summary), .table-panel, .with-menu :is(#menu, .menu-backdrop),
    .with-chat #sidebar, .toasts, .socket-down, .bubble, #alert, #tabs
"""

_FIND = """([longestWhole, shortestStump, overlays]) => {
  const style = (element) => getComputedStyle(element);
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const nameOf = (one) => one.id || one.getAttribute("class") || one.tagName.toLowerCase();
  const boxesOf = (node, from = 0, to = node.length) => {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    // The letters fill only the middle of a line.
    return [...range.getClientRects()].filter((box) => box.width > 1).map((box) => ({
      left: box.left + 1, right: box.right - 1,
      top: box.top + box.height * 0.3, bottom: box.bottom - box.height * 0.25,
    }));
  };
  const isShown = (one) =>
    one.checkVisibility({ visibilityProperty: true, opacityProperty: true })
    && !one.closest("svg, select, textarea, .skip-link")
    && lineage(one).map(style).every((its) => its.clip === "auto" && its.clipPath === "none");

  const texts = [];
  const walker = document.createTreeWalker(
    document.querySelector("dialog[open]") ?? document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { currentNode: node } = walker;
    if (node.data.trim() && isShown(node.parentElement)) texts.push(node);
  }

  // What the elements around a text leave of the page. Whatever scrolls can be brought into view.
  function windowOf(node) {
    const edges = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };
    const scrolls = { X: false, Y: false };
    for (const one of lineage(node.parentElement)) {
      const box = one.getBoundingClientRect();
      for (const [axis, from, to] of [["X", "left", "right"], ["Y", "top", "bottom"]]) {
        const overflow = style(one)[`overflow${axis}`];
        scrolls[axis] ||= overflow === "auto" || overflow === "scroll";
        if (scrolls[axis] || overflow === "visible") continue;
        edges[from] = Math.max(edges[from], box[from]);
        edges[to] = Math.min(edges[to], box[to]);
      }
      if (style(one).position === "fixed") break;
    }
    if (!scrolls.X) edges.left = Math.max(edges.left, 0);
    return edges;
  }

  function isCut(node) {
    const edges = windowOf(node);
    const fits = (box) => box.left >= edges.left && box.right <= edges.right
      && box.top >= edges.top && box.bottom <= edges.bottom;
    const dots = lineage(node.parentElement).find((one) => style(one).textOverflow === "ellipsis");
    if (boxesOf(node).every(fits)) return false;
    const start = node.data.search(/\\S/);
    const isLong = node.data.trim().split(/\\s/).some((word) => word.length > longestWhole);
    return !(dots && isLong && boxesOf(node, start, start + shortestStump + 1).every(fits));
  }

  const writesAt = (one, x, y) => [...one.childNodes].some((node) => texts.includes(node)
    && boxesOf(node).some((b) => b.left < x && x < b.right && b.top < y && y < b.bottom));
  const isOpaque = (one) => one.matches("svg.card")
    || !/^rgba.*, 0(\\.[0-4]\\d*)?\\)$|\\/ 0\\.[0-4]/.test(style(one).backgroundColor);

  function coverOf(node) {
    const own = node.parentElement;
    for (const box of boxesOf(node)) {
      const y = (box.top + box.bottom) / 2;
      for (const x of [box.left + 2, (box.left + box.right) / 2, box.right - 2]) {
        const stack = document.elementsFromPoint(x, y);
        const above = stack.slice(0, Math.max(0, stack.indexOf(own)));
        if (above.some((one) => one.closest(overlays) !== own.closest(overlays))) continue;
        const cover = above.find((one) => !one.contains(own) && !own.contains(one) && isShown(one)
          && (isOpaque(one) || writesAt(one, x, y)));
        if (cover) return cover;
      }
    }
  }

  // Its words are broken into lines of two or three letters.
  function isSqueezed(node) {
    const lines = new Set(boxesOf(node).map((box) => Math.round(box.top))).size;
    const text = node.data.trim();
    return lines > Math.max(2, text.split(/\\s+/).length) && text.length / lines < 3.5;
  }

  const found = [
    ...texts.filter(isCut).map((node) => [node, "is cut off"]),
    ...texts.filter(isSqueezed).map((node) => [node, "is squeezed"]),
  ];
  const [sheets, scrolled] = [[...document.adoptedStyleSheets], scrollY];
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important; scroll-behavior: auto !important }");
  document.adoptedStyleSheets = [...sheets, solid];
  for (const node of texts) {
    // In the middle of the window, no bar that sticks to an edge is in the way.
    const { top } = node.parentElement.getBoundingClientRect();
    if (Math.abs(top - innerHeight / 2) > innerHeight / 4) scrollBy(0, top - innerHeight / 2);
    const cover = coverOf(node);
    if (cover) found.push([node, `is covered by ${nameOf(cover)}`]);
  }
  scrollTo(0, scrolled);
  document.adoptedStyleSheets = sheets;
  return found.map(([node, fault]) =>
    `"${node.data.trim().slice(0, 40)}" in ${nameOf(node.parentElement)} ${fault}`);
}"""


def unreadable(page):
    return page.evaluate(_FIND, [LONGEST_WHOLE, SHORTEST_STUMP, OVERLAYS])
