// Notebooks are linked by name. On our own pages, a link to a door takes the visitor's scene along.
function onOurPages(link, page, query) {
  const withScene = () => {
    const scene = ambushlab.scene().slice(1).split("&").filter((part) => part && !/^(door|tab|practise|dice)=/.test(part));
    return `?${[...scene, query.slice(1)].join("&")}`;
  };
  function point(event) {
    // Within this tab the door alone will do, and the dashboard then carries on as she left it.
    const inThisTab = event?.type === "click" && !(event.ctrlKey || event.metaKey || event.shiftKey);
    const needsScene = query.startsWith("?door=") && !(inThisTab && ambushlab.kept);
    link.href = page.replace(".ipynb", ambushlab.suffix) + (needsScene ? withScene() : query);
  }
  for (const event of ["pointerdown", "focus", "click"]) link.addEventListener(event, point);
  point();
}

// JupyterLab opens the notebook beside this one, and an event hands the scene over.
function inLab(link, page, query) {
  link.addEventListener("click", () => {
    const folder = decodeURIComponent(location.pathname).match(/\/tree\/(.*\/)?/)?.[1] ?? "";
    link.dataset.commandlinkerCommand = "docmanager:open";
    link.dataset.commandlinkerArgs = JSON.stringify({ path: folder + page });
    window.ambushlabQuery = query;
    if (query) dispatchEvent(new Event("ambushlab-scene"));
  });
}

export default {
  render({ model, el }) {
    function show() {
      el.innerHTML = model.get("value");
      for (const link of el.querySelectorAll("a")) {
        const [, page, query] = link.getAttribute("href").match(/([^?]*)(.*)/);
        (window.ambushlab ? onOurPages : inLab)(link, page, query);
      }
    }
    model.on("change:value", show);
    show();
  },
};
