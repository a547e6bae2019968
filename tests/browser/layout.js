// Runs in the page: lists whatever scrolls, is cut off, overlaps, or is too small to touch.
(targetPx) => {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const problems = [];

  const nameOf = (node) => `"${(node.ariaLabel ?? node.textContent).trim().slice(0, 40)}"`;
  const shows = (element) => element.checkVisibility({ visibilityProperty: true });
  const within = (a, b) =>
    a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  function checkApart(items) {
    for (const [index, a] of items.entries()) {
      for (const b of items.slice(index + 1)) {
        if (a.node.contains(b.node) || !overlap(a.box, b.box)) continue;
        problems.push(`${nameOf(a.node)} overlaps ${nameOf(b.node)}`);
      }
    }
  }

  // A frame is an element whose edge can be seen, or which cuts off what passes its edge.
  function isFrame(element) {
    const style = getComputedStyle(element);
    const painted = style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)";
    return !["inline", "contents"].includes(style.display) && (painted || style.overflow !== "visible");
  }

  function checkInside({ node, box }) {
    if (!within(box, screen)) problems.push(`${nameOf(node)} is off the screen`);
    for (let frame = node.parentElement; frame !== document.body; frame = frame.parentElement) {
      if (isFrame(frame) && !within(box, frame.getBoundingClientRect())) {
        problems.push(`${nameOf(node)} leaves its ${frame.tagName}.${frame.classList}`);
      }
      if (frame === root) break;
    }
  }

  function* lines() {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const parent = node.parentElement;
      if (!node.data.trim() || !shows(parent) || parent.closest(".toast")) continue;
      const range = new Range();
      range.selectNode(node);
      // People's names may end in an ellipsis; nothing else may.
      const cut = parent.closest(".name")?.getBoundingClientRect().right ?? Infinity;
      for (const { left, right, top, height } of range.getClientRects()) {
        // A line's box is taller than its letters.
        const box = new DOMRect(left, top + height / 5, Math.min(right, cut) - left, height * 0.6);
        if (left < cut) yield { node, box };
      }
    }
  }

  for (const element of [document.documentElement, root, ...root.querySelectorAll("*")]) {
    const scrolls = element === document.documentElement || /auto|scroll/.test(getComputedStyle(element).overflow);
    const spare = Math.max(element.scrollHeight - element.clientHeight, element.scrollWidth - element.clientWidth);
    if (scrolls && spare > 1) problems.push(`${element.tagName}.${element.classList} scrolls`);
  }

  const targets = [...root.querySelectorAll("button, a[href], input, select, [role=button]")]
    .filter(shows)
    .map((node) => ({ node, box: node.getBoundingClientRect() }));
  for (const { node, box } of targets) {
    if (Math.min(box.width, box.height) < targetPx - 0.1) {
      problems.push(`${nameOf(node)} is only ${box.width.toFixed(1)} by ${box.height.toFixed(1)}`);
    }
  }

  const text = [...lines()];
  const frames = [...root.querySelectorAll(":not(svg, svg *, .toast, tr, th, td)")]
    .filter((node) => shows(node) && isFrame(node))
    .map((node) => ({ node, box: node.getBoundingClientRect() }));
  for (const item of [...targets, ...frames, ...text]) checkInside(item);
  checkApart(frames);
  checkApart(targets);
  checkApart(text);
  return [...new Set(problems)];
};
