// What is wrong with the page's layout: sideways scroll, clipped or overlapping labels, small targets.
(least) => {
  const faults = [];
  const shown = (selector, root = document) => [...root.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const name = (each) => (each.textContent || each.labels?.[0]?.textContent || each.className).slice(0, 40);
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push("the page scrolls sideways");

  for (const each of shown(".al :is(label, button, figcaption, p, li, h2, h3, .al-table)")) {
    // A label of one pixel is for screen readers.
    if (each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1 && !each.querySelector("input")) faults.push(`clipped: ${name(each)}`);
  }
  if (document.querySelector("[title=null]")) faults.push("a title of null");
  for (const graph of shown(".al-graph")) {
    const frame = graph.getBoundingClientRect();
    const labels = shown("text", graph).filter((each) => each.textContent).map((each) => [each, each.getBoundingClientRect()]);
    for (const [i, [label, a]] of labels.entries()) {
      const outside = Math.max(frame.left - a.left, a.right - frame.right, frame.top - a.top - 2, a.bottom - frame.bottom - 2);
      if (outside > 1) faults.push(`clipped in a chart: ${name(label)}`);
      for (const [other, b] of labels.slice(0, i)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 3) faults.push(`overlapping: ${name(label)} / ${name(other)}`);
      }
    }
  }
  for (const each of shown(".al :is(a, button, select, input, summary, .noUi-touch-area)")) {
    const { width, height } = each.getBoundingClientRect();
    if (height < least - 0.5 || width < Math.min(least, 32)) faults.push(`small target (${width} by ${height}): ${name(each)}`);
  }
  return faults;
}
