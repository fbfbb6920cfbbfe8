// Builds elements. Text only ever enters the page as text nodes.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function levelChip(level, target) {
  return element("span", { className: level > target ? "level above" : "level" }, level);
}

/**
 * `text` as nodes. A mark is {start, end, style}, and marks may overlap. A chip is {start, node}.
 * Offsets count code points, as the server's do.
 */
export function marked(text, marks, chips = []) {
  const letters = [...text];
  const edges = [...marks, ...chips].flatMap(({ start, end = start }) => [start, end]);
  const cuts = [...new Set([0, ...edges, letters.length])].sort((a, b) => a - b);
  const nodes = [];
  cuts.slice(0, -1).forEach((cut, index) => {
    const styles = new Set(marks.filter(({ start, end }) => start <= cut && cut < end).map(({ style }) => style));
    let node = letters.slice(cut, cuts[index + 1]).join("");
    for (const tag of ["ins", "del"]) if (styles.delete(tag)) node = element(tag, {}, node);
    nodes.push(...chips.filter(({ start }) => start === cut).map((chip) => chip.node));
    const className = [...styles].join(" ");
    // A frame stays whole where a change starts or ends inside it.
    if (className && nodes.at(-1)?.className === className) nodes.at(-1).append(node);
    else nodes.push(className ? element("mark", { className }, node) : node);
  });
  return nodes;
}

export const marksOf = (spans, style) => spans.filter(Boolean).map(({ start, end }) => ({ start, end, style }));

/** The marks of `before`, where they now belong in `after`. Those that the edit touched are left out. */
export function moved(marks, before, after) {
  const [old, now] = [[...before], [...after]];
  const shortest = Math.min(old.length, now.length);
  let head = 0;
  while (head < shortest && old[head] === now[head]) head++;
  let tail = 0;
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const shift = now.length - old.length;
  return marks.flatMap((mark) => {
    if (mark.end <= head) return [mark];
    return mark.start >= old.length - tail ? [{ ...mark, start: mark.start + shift, end: mark.end + shift }] : [];
  });
}
