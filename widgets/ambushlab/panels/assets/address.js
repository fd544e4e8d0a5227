// JupyterLab owns its address bar, so there a lesson hands its scene over in an event instead.
const site = window.ambushlab;

export default {
  render({ model, signal }) {
    let written = 0, timer, shown;
    // Safari allows only about three of these a second.
    function write(pause = 350) {
      timer = clearTimeout(timer);
      // Until the kernel has followed Back or Forward, what it says is of the step that was left.
      if (model.get("followed") !== (model.get("back").at ?? 0)) return;
      const wait = written + pause - Date.now();
      if (wait > 0) return void (timer = setTimeout(write, wait));
      written = Date.now();
      const { query, door } = model.get("kept");
      if (query === undefined) return;
      site.write(query, door !== (shown ?? door)); // each door is a step for Back
      shown = door;
    }
    function arrive() {
      const query = (site ? location.search : (window.ambushlabQuery ?? "")).slice(1, model.get("limit"));
      window.ambushlabQuery = "";
      // Hide the opening scene while another is on its way.
      document.body.classList.toggle("al-arriving", Boolean(query || site?.keepsAnything()));
      const page = site ? location.origin + location.pathname : "";
      const { kept, returning, reloaded, suffix } = site ?? {};
      model.set("arrival", { query, page, kept, returning, reloaded, static: suffix === ".html", at: Date.now() });
      model.save_changes();
    }
    function follow() {
      model.set("back", { query: location.search.slice(1), at: Date.now() });
      model.save_changes();
    }
    model.on("change:arrived", () => document.body.classList.remove("al-arriving"));
    if (site) {
      // A new address costs the browser some work, so it comes after the charts.
      model.on("change:kept", () => (timer ??= setTimeout(write, model.get("kept").door === shown ? 150 : 0)));
      // The page is about to be left, and Back must find this door.
      addEventListener("click", ({ target }) => timer && target.closest?.("a[href]") && write(0), { capture: true, signal });
      model.on("change:followed", () => ((shown = model.get("kept").door), write()));
      const snapshot = () => model.get("kept").query !== undefined && { ...model.get("kept"), undo: model.get("undo") };
      model.on("change:arrived", () => site.arrived(snapshot, model.get("entries")));
      addEventListener("popstate", follow, { signal });
    }
    addEventListener("ambushlab-scene", arrive, { signal });
    arrive();
    if (site?.stepped()) follow(); // Back was pressed again while the page was loading
  },
};
