// Covers parts of the page's text during a screenshot. cw-page-veil.c says which.

/**
 * What listShown() gave, piece by piece, with offsets in characters.
 * @type {{node: Text | Element, text: string, start: number, end: number}[]}
 */
let shownPieces = [];
/** @type {(() => void)[]} */
let coverRemovers = [];

/** @param {Element} element */
function ownShownText(element) {
  if (element instanceof HTMLSelectElement) return element.textContent ?? "";
  if (element instanceof HTMLInputElement && element.type === "password") return "";
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    return element.value || element.placeholder;
  return element instanceof HTMLImageElement && !element.naturalWidth ? element.alt : null;
}

/** The text that is drawn, joined so that a secret split by tags is whole, and the frames. */
function listShown() {
  let end = 0;
  const add = (/** @type {Text | Element} */ node, /** @type {string} */ text) =>
    shownPieces.push({ node, text, start: end, end: (end += [...text].length) });
  const visit = (/** @type {Node} */ node) => {
    if (node instanceof Text) add(node, node.data);
    if (!(node instanceof Element) || styleOf(node).display === "none") return;
    const own = ownShownText(node);
    if (own === null) childrenOf(node).forEach(visit);
    else add(node, own);
  };
  forget();
  shownPieces = [];
  if (document.documentElement) visit(document.documentElement);
  frameElements = elementsUnder(document).filter((each) => isFrame(each) && isVisible(each));
  return { text: shownPieces.map(({ text }) => text).join(""), frames: frameElements.length };
}

/** @param {DOMRect} box */
function coverBox(box) {
  const cover = document.createElement("casewright-mark");
  cover.popover = "manual";
  cover.style.cssText = `all: initial; position: fixed; pointer-events: none; background: #5e5c64;
    left: ${box.x - 1}px; top: ${box.y - 1}px; width: ${box.width + 2}px; height: ${box.height + 2}px`;
  document.documentElement.append(cover);
  cover.showPopover?.();
  coverRemovers.push(() => cover.remove());
}

/** @param {{spans: {start: number, end: number}[], frames: number[]}} order */
function veil({ spans, frames }) {
  const boxes = frames.map((handle) => frameElements[handle].getBoundingClientRect());
  for (const span of spans) {
    for (const { node, text, start, end } of shownPieces) {
      if (end <= span.start || start >= span.end) continue;
      const range = new Range();
      const unitsTo = (/** @type {number} */ offset) =>
        [...text].slice(0, Math.max(offset - start, 0)).join("").length;
      range.selectNode(node);
      if (node instanceof Text && node.data === text) {
        range.setStart(node, unitsTo(span.start));
        range.setEnd(node, unitsTo(span.end));
      }
      boxes.push(...range.getClientRects());
    }
  }
  boxes.forEach(coverBox);
  shownPieces = [];
  return true;
}

function unveil() {
  coverRemovers.forEach((remove) => remove());
  coverRemovers = [];
  return true;
}
