// Markup whose links name notebooks. It points each one at wherever that notebook is from here.
const VIEW_KEYS = /^(door|tab|practise|dice)=/;

function withScene(query) {
  const parts = window.ambushlab.scene().slice(1).split("&");
  const sceneParts = parts.filter((part) => part && !VIEW_KEYS.test(part));
  return `?${[...sceneParts, query.slice(1)].join("&")}`;
}

function opensInThisTab(event) {
  return event?.type === "click" && !(event.ctrlKey || event.metaKey || event.shiftKey);
}

// On our own pages, a link to a door takes the visitor's scene along.
function linkOnOurPages(link, { notebook, query }) {
  function point(event) {
    // Within this tab the door alone will do, and the dashboard then carries on as she left it.
    const carriesOn = opensInThisTab(event) && window.ambushlab.kept;
    const needsScene = query.startsWith("?door=") && !carriesOn;
    const page = notebook.replace(".ipynb", window.ambushlab.suffix);
    link.href = page + (needsScene ? withScene(query) : query);
  }
  for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, point);
  point();
}

// JupyterLab opens the notebook beside this one, and an event hands the scene over to address.js.
function linkInJupyterLab(link, { notebook, query }) {
  link.addEventListener("click", () => {
    const folder = decodeURIComponent(location.pathname).match(/\/tree\/(.*\/)?/)?.[1] ?? "";
    link.dataset.commandlinkerCommand = "docmanager:open";
    link.dataset.commandlinkerArgs = JSON.stringify({ path: folder + notebook });
    window.ambushlabQuery = query;
    if (query) dispatchEvent(new Event("ambushlab-scene"));
  });
}

export default {
  render({ model, el }) {
    function show() {
      el.innerHTML = model.get("value");
      for (const link of el.querySelectorAll("a")) {
        const destination = link.getAttribute("href").match(/(?<notebook>[^?]*)(?<query>.*)/).groups;
        if (window.ambushlab) linkOnOurPages(link, destination);
        else linkInJupyterLab(link, destination);
      }
    }
    model.on("change:value", show);
    show();
  },
};
