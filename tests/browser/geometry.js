// What is wrong with the page as it is laid out now, in words. geometry.py runs this.
(inSight) => {
  const SMALLEST = 11;
  const faults = new Set();
  const scope = document.querySelector("dialog[open]") ?? document.querySelector(".ck-body").parentNode;
  const quote = (node) => `"${node.textContent.trim().slice(0, 40)}"`;
  const ancestors = (node) => (node ? [node, ...ancestors(node.parentElement)] : []);
  const clips = (node) => node.matches(".ck *") && getComputedStyle(node).overflowX !== "visible";
  const scrolls = (node) => getComputedStyle(node).overflowX === "auto";
  const holds = (outer, inner) =>
    inner.left > outer.left - 1 && inner.right < outer.right + 1 &&
    inner.top > outer.top - 1 && inner.bottom < outer.bottom + 1;
  const shared = (a, b) => ({
    x: Math.min(a.right, b.right) - Math.max(a.left, b.left),
    y: Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  });
  const isShown = (node) =>
    node.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    ancestors(node).every((each) => getComputedStyle(each).clipPath === "none");

  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");

  const labels = [];
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const node = text.parentElement;
    if (!text.data.trim() || node.matches("title, desc, option, textarea") || !isShown(node)) continue;
    const range = document.createRange();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    const matrix = node.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(node).fontSize) * Math.hypot(matrix.a, matrix.b);
    if (size < SMALLEST - 0.01) faults.add(`${quote(text)} is ${size.toFixed(1)} px`);

    const frame = ancestors(node).find(clips);
    const offScreen = !frame && (box.left < 0 || box.right > innerWidth);
    const clipped = frame && !scrolls(frame) && !holds(frame.getBoundingClientRect(), box);
    const svg = node.ownerSVGElement;
    if (offScreen || clipped || (svg && /\S…$/.test(text.data))) faults.add(`${quote(text)} is cut short`);
    if (!svg) continue;
    for (const other of labels.filter((label) => label.svg === svg)) {
      const { x, y } = shared(box, other.box);
      // A line's box is taller than its letters.
      if (x > 1 && y > size * 0.45) faults.add(`${quote(text)} runs into ${quote(other.text)}`);
    }
    labels.push({ svg, box, text });
  }

  for (const node of scope.querySelectorAll("*")) {
    if (node === scope || !/sticky|fixed/.test(getComputedStyle(node).position)) continue;
    for (const step of document.querySelectorAll(".ck-step")) {
      const { x, y } = shared(node.getBoundingClientRect(), step.getBoundingClientRect());
      if (x > 0 && y > 0 && !step.contains(node)) faults.add(`${quote(node)} floats over the step`);
    }
  }

  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  for (const selector of inSight) {
    const nodes = [...document.querySelectorAll(selector)].filter(isShown);
    if (!nodes.length) faults.add(`${selector} is not shown`);
    for (const node of nodes) {
      const box = node.getBoundingClientRect();
      const frames = ancestors(node.parentElement).filter(clips).map((each) => each.getBoundingClientRect());
      const onTop = document.elementFromPoint(box.left + 4, box.top + box.height / 2);
      if (![screen, ...frames].every((frame) => holds(frame, box))) {
        faults.add(`${selector} needs scrolling: it ends at ${Math.round(box.bottom)} px`);
      } else if (!node.parentElement.contains(onTop)) faults.add(`${selector} is covered`);
    }
  }
  return [...faults];
}
