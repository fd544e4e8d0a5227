// Runs in the page before anything else, and times it from the inside.
window.stopwatch = {
  painted: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))),

  // The time of the first paint at which `ready` holds.
  until(ready) {
    return new Promise((resolve) => {
      const look = () => {
        if (!ready()) return;
        changes.disconnect();
        // A change made inside a frame's callback is painted in that frame; any other, in the next.
        if (this.inFrame) setTimeout(() => resolve(performance.now()));
        else resolve(this.painted());
      };
      const changes = new MutationObserver(look);
      changes.observe(document, { childList: true, subtree: true, characterData: true, attributes: true });
      look();
    });
  },

  // This forces a layout, so a step asks once, before its clock starts.
  inView: () => [...document.querySelectorAll(".al-graph")].filter((each) => each.getBoundingClientRect().top < innerHeight),

  // What a visitor sees: each chart in view, or else the bare page's label.
  showing(charts = this.inView()) {
    if (!charts.length) return [document.querySelector(".widget-label.bare")?.textContent];
    return charts.map((chart) => chart._fullData && JSON.stringify(chart.data));
  },

  press(key) {
    document.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  },

  async step(key) {
    const charts = this.inView(), before = this.showing(charts), began = performance.now();
    const done = this.until(() => this.showing(charts).every((now, i) => now !== before[i]));
    this.press(key);
    return (await done) - began;
  },

  // A position a frame; then the time from the last of them until the page shows `target`.
  async drag(key, positions, target) {
    const charts = this.inView();
    for (let i = 1; i < positions; i++) {
      this.press(key);
      await new Promise((resolve) => setTimeout(resolve, 16));
    }
    const began = performance.now();
    const done = this.until(() => this.showing(charts).every((now, i) => now === target[i]));
    this.press(key);
    return (await done) - began;
  },
};

const frame = requestAnimationFrame;
window.requestAnimationFrame = (callback) =>
  frame((time) => {
    stopwatch.inFrame = true;
    setTimeout(() => (stopwatch.inFrame = false));
    callback(time);
  });
stopwatch.opened = stopwatch.until(() => document.querySelector("body:not(.al-arriving) .noUi-handle") && stopwatch.showing().every(Boolean));
