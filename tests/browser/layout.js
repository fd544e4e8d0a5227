// What is wrong with the page's layout: sideways scroll, clipped or overlapping labels, small targets.
(smallestTarget) => {
  const faults = [];

  function shown(selector, root = document) {
    return [...root.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  }
  function nameOf(element) {
    return (element.textContent || element.labels?.[0]?.textContent || element.className).slice(0, 40);
  }
  function sticksOut(box, frame) {
    const sideways = Math.max(frame.left - box.left, box.right - frame.right);
    const upOrDown = Math.max(frame.top - box.top, box.bottom - frame.bottom);
    return sideways > 1 || upOrDown > 3;
  }
  function overlap(one, other) {
    const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
    return across > 1 && down > 3;
  }

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push("the page scrolls sideways");

  for (const element of shown(".al :is(label, button, figcaption, p, li, h2, h3, .al-table)")) {
    const isForScreenReaders = element.clientWidth <= 1;
    if (isForScreenReaders || element.querySelector("input")) continue;
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`clipped: ${nameOf(element)}`);
  }
  if (document.querySelector("[title=null]")) faults.push("a title of null");

  for (const graph of shown(".al-graph")) {
    const frame = graph.getBoundingClientRect();
    const labels = shown("text", graph)
      .filter((label) => label.textContent)
      .map((label) => ({ name: nameOf(label), box: label.getBoundingClientRect() }));
    for (const [i, label] of labels.entries()) {
      if (sticksOut(label.box, frame)) faults.push(`clipped in a chart: ${label.name}`);
      for (const other of labels.slice(0, i)) {
        if (overlap(label.box, other.box)) faults.push(`overlapping: ${label.name} / ${other.name}`);
      }
    }
  }

  for (const target of shown(".al :is(a, button, select, input, summary, .noUi-touch-area)")) {
    const { width, height } = target.getBoundingClientRect();
    if (height < smallestTarget - 0.5 || width < Math.min(smallestTarget, 32)) {
      faults.push(`small target (${width} by ${height}): ${nameOf(target)}`);
    }
  }
  return faults;
};
