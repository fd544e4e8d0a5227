// Keeps the page at a place while the steps and charts above it are still arriving, until the reader moves.
// `wanted` gives that place's distance from the top of the window, or nothing while it is not there.
function hold(wanted, signal) {
  const held = new AbortController();
  const release = () => held.abort();
  let height, at;
  function go() {
    const by = wanted();
    if (by === undefined) return;
    scrollBy({ top: by, behavior: "instant" });
    [height, at] = [document.documentElement.scrollHeight, scrollY];
  }
  const grown = new ResizeObserver(go);
  grown.observe(document.querySelector("main"));
  held.signal.addEventListener("abort", () => grown.disconnect());
  signal.addEventListener("abort", release);
  const listen = (kind, act) => addEventListener(kind, act, { capture: true, passive: true, signal: held.signal });
  for (const kind of ["wheel", "touchmove", "pointerdown", "keydown"]) listen(kind, release);
  // A drag of the scroll bar sends none of those.
  listen("scroll", () => height === document.documentElement.scrollHeight && Math.abs(scrollY - at) > 40 && release());
  return held.signal;
}

