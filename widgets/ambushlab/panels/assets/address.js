// JupyterLab owns its address bar, so there a lesson hands its scene over in an event instead.
const inLab = !document.body.classList.contains("al-site");

export default {
  render({ model }) {
    let written = 0, timer;
    // Safari allows only about three of these a second.
    function write() {
      clearTimeout(timer);
      const wait = written + 350 - Date.now();
      if (wait > 0) return void (timer = setTimeout(write, wait));
      written = Date.now();
      const query = model.get("query");
      if (query === null) return;
      history.replaceState(null, "", location.pathname + (query && `?${query}`));
      sessionStorage.setItem("ambushlab-scene", location.search); // for the way back from a lesson
    }
    function arrive() {
      const query = (inLab ? (window.ambushlabQuery ?? "") : location.search).slice(1, model.get("limit"));
      window.ambushlabQuery = "";
      // Hide the opening scene while a link's own is on its way.
      document.body.classList.toggle("al-arriving", query !== "");
      // The path alone: on Binder, the query holds the server's token.
      const page = inLab ? "" : location.origin + location.pathname;
      model.send({ query, page, static: "ambushlabSuffix" in window });
    }
    model.on("msg:custom", () => {
      document.body.classList.remove("al-arriving");
      if (!inLab) write();
    });
    if (!inLab) model.on("change:query", write);
    addEventListener("ambushlab-scene", arrive);
    arrive();
    return () => removeEventListener("ambushlab-scene", arrive);
  },
};
