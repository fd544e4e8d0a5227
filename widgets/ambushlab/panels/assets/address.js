// Tells the kernel which link the visitor came by, and keeps the address bar in step with what is on show.
// JupyterLab owns its address bar, so there a lesson hands its scene over in an event instead.
const ourPage = window.ambushlab; // undefined in JupyterLab
const BETWEEN_WRITES_MS = 350; // Safari allows only about three new addresses a second
const AFTER_CHARTS_MS = 150; // a new address costs the browser some work, so the charts go first

function sendArrival(model) {
  const search = ourPage ? location.search : (window.ambushlabQuery ?? "");
  const query = search.slice(1, model.get("limit"));
  window.ambushlabQuery = "";
  // Hide the opening scene while another is on its way.
  document.body.classList.toggle("al-arriving", Boolean(query || ourPage?.keepsAnything()));
  model.set("arrival", {
    query,
    page: ourPage ? location.origin + location.pathname : "",
    kept: ourPage?.kept,
    returning: ourPage?.returning,
    reloaded: ourPage?.reloaded,
    static: ourPage?.suffix === ".html",
    at: Date.now(),
  });
  model.save_changes();
}

// Tells the kernel where Back or Forward has led.
function sendHistoryMove(model) {
  model.set("back", { query: location.search.slice(1), at: Date.now() });
  model.save_changes();
}

function keepAddressInStep(model, signal) {
  let writtenAt = 0;
  let writtenDoor;
  let timer; // set while a write is due

  function write(pause = BETWEEN_WRITES_MS) {
    clearTimeout(timer);
    timer = undefined;
    // Until the kernel has followed Back or Forward, what it says is about the step that was left.
    const lastMoveAt = model.get("back").at ?? 0;
    if (model.get("followed") !== lastMoveAt) return;
    const wait = writtenAt + pause - Date.now();
    if (wait > 0) {
      timer = setTimeout(write, wait);
      return;
    }
    writtenAt = Date.now();
    const { query, door } = model.get("kept");
    if (query === undefined) return;
    const isNewDoor = writtenDoor !== undefined && door !== writtenDoor;
    ourPage.writeAddress(query, { asNewStep: isNewDoor }); // each door is a step for Back
    writtenDoor = door;
  }

  model.on("change:kept", () => {
    if (timer !== undefined) return;
    const isSameDoor = model.get("kept").door === writtenDoor;
    timer = setTimeout(write, isSameDoor ? AFTER_CHARTS_MS : 0);
  });
  model.on("change:followed", () => {
    writtenDoor = model.get("kept").door;
    write();
  });

  // The page is about to be left, and Back must find this door.
  function writeBeforeLeaving({ target }) {
    if (timer !== undefined && target.closest?.("a[href]")) write(0);
  }
  addEventListener("click", writeBeforeLeaving, { capture: true, signal });
  addEventListener("popstate", () => sendHistoryMove(model), { signal });
}

// What the tab should store. After a bad link there is nothing.
function stateToKeep(model) {
  const kept = model.get("kept");
  if (kept.query === undefined) return undefined;
  return { ...kept, undo: model.get("undo") };
}

export default {
  render({ model, signal }) {
    model.on("change:arrived", () => {
      document.body.classList.remove("al-arriving");
      ourPage?.arrived(() => stateToKeep(model), model.get("entries"));
    });
    if (ourPage) keepAddressInStep(model, signal);
    addEventListener("ambushlab-scene", () => sendArrival(model), { signal });
    sendArrival(model);
    // Back may have been pressed again while the page was loading.
    if (ourPage?.historyMoved()) sendHistoryMove(model);
  },
};
