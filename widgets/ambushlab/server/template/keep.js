// What this tab keeps through a reload or a visit to a lesson: all that the GM has entered, Undo, the open
// panels, and any entry that the kernel has not yet answered. docs/formats.md describes the two stored values.
// `arrival` says how the page was reached. The static site calls this again for each page that it turns to.
function keepPage(arrival) {
  const left = new AbortController();
  const { signal } = left;
  const [ADDRESS, KEPT] = ["ambushlab-scene", "ambushlab-kept"];
  const stored = (use) => {
    try {
      return use();
    } catch {} // storage is refused or full: the address still holds the scene
  };
  const kept = stored(() => JSON.parse(sessionStorage.getItem(KEPT))) ?? undefined;
  let stepped = false;
  addEventListener("popstate", () => (stepped = true), { signal });

  // A visit runs from one outside link to the next, and marks each step of the browser's history that it
  // writes. Such a step's address may be out of date, so going back to it changes only the door.
  // A reload that crosses with a new address comes back with an earlier one, and without the mark.
  const reloaded = arrival.type === "reload" && Boolean(kept?.recent?.includes(location.search));
  const marked = reloaded ? kept.visit : history.state?.visit;
  const fromOurPages = arrival.fromOurPages ?? document.referrer.startsWith(new URL(".", location.href).href);
  const visit = marked ?? (fromOurPages && kept?.visit ? kept.visit : Math.random());
  const returning = marked !== undefined && marked === kept?.visit;
  let recent = [location.search]; // addresses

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
  let waiting = new Map(); // entries from before a reload, until their controls are on the page
  let snapshot;
  function enterAgain({ key, enter }) {
    const value = waiting.get(key);
    if (waiting.delete(key)) enter(value);
  }
  function entries() {
    const now = [...controls].map(({ key, read }) => [key, read()]).filter(([, value]) => value !== undefined);
    return Object.fromEntries([...waiting, ...now]);
  }
  function save() {
    const state = snapshot?.();
    if (!state) return; // a lesson, or a bad link
    stored(() => {
      sessionStorage.setItem(ADDRESS, state.query && `?${state.query}`);
      sessionStorage.setItem(KEPT, JSON.stringify({ ...state, entries: entries(), visit, recent }));
    });
  }
  const leaving = new EventTarget();
  const onLeaving = (act, until) => leaving.addEventListener("leave", act, { signal: until });
  const mayBeLeaving = () => leaving.dispatchEvent(new Event("leave"));
  onLeaving(save, signal);
  addEventListener("pagehide", mayBeLeaving, { signal });
  document.addEventListener("visibilitychange", mayBeLeaving, { signal });

  // A lesson that Binder has started afresh is handed the visitor's scene in its address.
  const isScene = /^\?(link|scene)=/.test(location.search);
  stored(() => isScene && sessionStorage.getItem(ADDRESS) === null && sessionStorage.setItem(ADDRESS, location.search));

  return {
    suffix: ".ipynb",
    arrival,
    signal,
    kept,
    returning,
    reloaded,
    keepsAnything: () => Boolean(kept || stored(() => localStorage.getItem("ambushlab-party"))),
    stepped: () => stepped,
    unanswered,
    follow,
    entries,
    onLeaving,
    answered: (time) => time < quietAt,
    quiet: () => new Promise((done) => (unanswered.size ? line.addEventListener("quiet", done, { once: true }) : done())),
    scene: () => (snapshot ? location.search : (stored(() => sessionStorage.getItem(ADDRESS)) ?? "")),
    write(query, step) {
      if (signal.aborted) return;
      history[step ? "pushState" : "replaceState"]({ ...history.state, visit }, "", location.pathname + (query && `?${query}`));
      recent = [...recent.slice(-7), location.search];
    },
    keep(control) {
      controls.add(control);
      control.signal.addEventListener("abort", () => controls.delete(control));
      enterAgain(control);
    },
    arrived(read, keptEntries) {
      snapshot = read;
      waiting = new Map(Object.entries(keptEntries));
      setTimeout(() => controls.forEach(enterAgain)); // once the controls have taken in the scene
    },
    leave() {
      if (!signal.aborted) mayBeLeaving();
      snapshot = undefined;
      left.abort();
    },
  };
}
window.ambushlab = keepPage(performance.getEntriesByType("navigation")[0] ?? {});
