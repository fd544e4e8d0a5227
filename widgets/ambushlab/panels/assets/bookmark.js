// The reader's place in each lesson: a heading, and how far she is through its section. It is written here
// and not by the kernel, which a locked phone has lost. docs/formats.md describes the stored value.
const VERSION = 1;

export default {
  render({ model, signal }) {
    if (!window.ambushlab) return; // JupyterLab keeps its own place
    history.scrollRestoration = "manual"; // the browser would try before the steps are there
    const site = window.ambushlab;
    const [key, lesson] = [model.get("key"), model.get("lesson")];
    function read() {
      try {
        const found = JSON.parse(localStorage.getItem(key));
        if (found.version >= VERSION) return found;
      } catch {} // refused, empty or damaged
      return { version: VERSION };
    }
    function write(places) {
      try {
        localStorage.setItem(key, JSON.stringify(places));
      } catch {} // refused or full
    }
    function sections() {
      const headings = [...document.querySelectorAll("main .al-prose :is(h1, h2)")].filter((each) => each.offsetHeight);
      const tops = [...headings.map((each) => each.getBoundingClientRect().top), document.querySelector("main").getBoundingClientRect().bottom];
      return headings.map((each, i) => ({ heading: each.textContent.replace("¶", ""), top: tops[i], height: tops[i + 1] - tops[i] }));
    }

    let holding, timer;
    function save() {
      timer = clearTimeout(timer);
      const places = read();
      if (!model.get("unlocked") || holding?.aborted === false || places.version !== VERSION) return;
      const here = sections().findLast(({ top }) => top <= 1);
      places[lesson] = here && { heading: here.heading, through: +(-here.top / here.height).toFixed(4) };
      write(places);
    }
    function scrolled() {
      clearTimeout(timer);
      if (!site.signal.aborted) timer = setTimeout(save, 200);
    }
    addEventListener("scroll", scrolled, { passive: true, signal });
    site.signal.addEventListener("abort", () => timer && save(), { signal });
    document.addEventListener("visibilitychange", () => timer && save(), { signal });

    // A finished lesson that is opened anew starts at its top. A reload or Back never does.
    const anew = site.arrival.type === "navigate";
    function resume() {
      const places = read();
      const place = places.version === VERSION && places[lesson];
      if (!model.get("left") || !Number.isFinite(place?.through)) return;
      if (anew && model.get("left") === "done") return write({ ...places, [lesson]: undefined });
      holding ??= hold(() => {
        const section = sections().find(({ heading }) => heading === place.heading);
        return section && section.top + Math.min(Math.max(place.through, 0), 1) * section.height;
      }, signal);
    }
    model.on("change:left", resume);
    resume();

    // Tells landing.js where the lesson's figure is. It is added only here, since JupyterLab has no use for it.
    document.addEventListener("click", ({ target }) => {
      const link = target.closest?.("a[data-lands]");
      if (link) link.hash = link.dataset.lands;
    }, { signal });
  },
};
