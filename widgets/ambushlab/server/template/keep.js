// What this tab keeps through a reload or a visit to a lesson: the scene, Undo, the open panels, and any
// entry that the kernel has not yet answered. docs/formats.md describes the two stored values.
// `arrival` says how the page was reached. The static site calls this again for each page that it turns to.
function keepPage(arrival) {
  const left = new AbortController();
  const { signal } = left;
  const [ADDRESS, KEPT, VERSION] = ["ambushlab-scene", "ambushlab-kept", 1];
  const stored = (use) => {
    try {
      return use(sessionStorage);
    } catch {} // storage is refused or full: the address still holds the scene
  };
  const found = stored((storage) => JSON.parse(storage.getItem(KEPT)));
  const kept = found?.version === VERSION ? found : undefined;
  const address = stored((storage) => storage.getItem(ADDRESS));
  // The address can be a moment behind the scene, so on a reload the kept one wins. It can even be
  // rewritten while the reload is on its way, and the browser then comes back with an earlier one.
  const reloaded = arrival.type === "reload" && kept?.lately?.includes(location.search);
  let lately = [location.search];
  let stepped = false;
  addEventListener("popstate", () => (stepped = true), { signal });
  const returning = Boolean(kept) && (reloaded || address === location.search);

  const unanswered = new Map();
  const line = new EventTarget();
  let quietAt = 0;
  function listen(source, slot) {
    source.connect(slot);
    signal.addEventListener("abort", () => source.disconnect(slot));
  }
  function follow(kernel) {
    listen(kernel.anyMessage, (_, { msg: { header, content }, direction }) => {
      if (direction !== "send" || header.msg_type !== "comm_msg") return;
      unanswered.set(header.msg_id, { ...content, at: performance.now() });
    });
    // This signal comes only after the widgets have been handed everything before it.
    listen(kernel.iopubMessage, (_, { parent_header, content }) => {
      if (content.execution_state !== "idle" || !unanswered.delete(parent_header.msg_id)) return;
      // A control holds its newest value back until its last one is answered, so look again shortly.
      const at = performance.now();
      setTimeout(() => unanswered.size || ((quietAt = at), line.dispatchEvent(new Event("quiet"))), 50);
    });
  }

  const controls = new Set();
  const waiting = new Map(Object.entries(returning ? kept.entries : {}));
  let snapshot;
  function enterAgain({ name, enter }) {
    const value = waiting.get(name());
    if (snapshot && waiting.delete(name())) enter(value);
  }
  function save(query) {
    if (!snapshot?.().scene) return; // a lesson, or a bad link
    const entries = Object.fromEntries([...waiting, ...[...controls].map(({ name, read }) => [name(), read()])]);
    stored((storage) => {
      storage.setItem(KEPT, JSON.stringify({ ...snapshot(), entries, lately, version: VERSION }));
      storage.setItem(ADDRESS, query);
    });
  }
  addEventListener("pagehide", () => save(location.search), { signal });
  document.addEventListener("visibilitychange", () => save(location.search), { signal });

  // A lesson that Binder has started afresh is handed the visitor's scene in its address.
  const isScene = () => /^\?(link|scene)=/.test(location.search);
  if (address === null && isScene()) stored((storage) => storage.setItem(ADDRESS, location.search));

  return {
    suffix: ".ipynb",
    arrival,
    signal,
    kept,
    returning,
    stepped: () => stepped,
    unanswered,
    follow,
    answered: (time) => time < quietAt,
    quiet: () => new Promise((done) => (unanswered.size ? line.addEventListener("quiet", done, { once: true }) : done())),
    scene: () => (snapshot ? location.search : (stored((storage) => storage.getItem(ADDRESS)) ?? "")),
    write(query, step) {
      if (signal.aborted) return;
      history[step ? "pushState" : "replaceState"](history.state, "", location.pathname + (query && `?${query}`));
      lately = [...lately.slice(-7), location.search];
    },
    keep(control) {
      controls.add(control);
      control.signal.addEventListener("abort", () => controls.delete(control));
      enterAgain(control);
    },
    arrived(read) {
      snapshot = read;
      setTimeout(() => controls.forEach(enterAgain)); // once the controls have taken in the scene
    },
    leave() {
      if (!signal.aborted) save(lately.at(-1)); // after Back, the address bar is already another page's
      snapshot = undefined;
      left.abort();
    },
  };
}
window.ambushlab = keepPage(performance.getEntriesByType("navigation")[0] ?? {});
