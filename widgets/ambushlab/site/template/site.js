// Shows each page: runs its cells, and keeps the loading screen up until they are drawn or says why not.
const loading = document.getElementById("al-loading");
const main = document.querySelector("main");
const bar = loading.querySelector("progress");
const status = loading.querySelector("[role=status]");
const FAILED = "Part of this page could not be downloaded. Check your connection.";
let watchdog;

function report(share, text) {
  if (loading.matches(".al-unloaded:not(.al-slow)")) return;
  loading.classList.remove("al-unloaded", "al-slow");
  bar.value = share;
  status.textContent = text;
  clearTimeout(watchdog);
  watchdog = setTimeout(() => fail("Still loading. On a slow line this takes a while, or it may have stalled.", "al-slow"), 30_000);
}

function fail(text, ...classes) {
  clearTimeout(watchdog);
  loading.classList.remove("al-slow");
  loading.classList.add("al-unloaded", ...classes);
  status.textContent = text;
}

async function show({ kernel, run }) {
  const page = Object.assign(ambushlab, { suffix: ".html" });
  if (page.signal.aborted) return;
  page.follow(kernel);
  await Promise.all([...main.querySelectorAll("[data-code]")].map((place) => run(place.dataset.code, place)));
  await window.ambushlabPlotly.catch(() => {}); // each chart says so
  await until(() => main.querySelector(".al-page"));
  if (page.signal.aborted) return;
  clearTimeout(watchdog);
  loading.remove();
  loading.classList.add("al-turning");
}

async function fetchPage(options) {
  const answer = await fetch(location.pathname, options);
  if (!answer.ok) throw new Error(`${answer.url}: ${answer.status}`);
  return new DOMParser().parseFromString(await answer.text(), "text/html");
}

// A page from the browser's cache may ask for a folder that a later export has replaced.
async function failUnlessRepublished(text) {
  fail(text);
  const published = await fetchPage({ cache: "reload" }).catch(() => undefined);
  if (published?.body.dataset.app && published.body.dataset.app !== APP) location.reload();
}

// Dashboard charts come after the page, so its height may take a moment to reach the place.
function scrollBack(top, signal) {
  const began = performance.now();
  const reached = () => document.documentElement.scrollHeight >= top + innerHeight - 1 || performance.now() > began + 2000;
  until(reached).then(() => signal.aborted || scrollY || scrollTo({ top, behavior: "instant" }));
}

function start() {
  const python = startKernel(report);
  let latest;
  let shown = python.then(show).catch((error) => {
    console.error(error);
    failUnlessRepublished("Sorry, this page could not be loaded. Check your connection.");
  });

  async function turnTo(arrival) {
    if (arrival !== latest) return; // the reader has moved on already
    const [next] = await Promise.all([fetchPage(), (await python).clear()]);
    if (arrival !== latest) return;
    // A page from another export may need Python that this visit does not have.
    if (next.body.dataset.app !== APP) return location.reload();
    document.title = next.title;
    document.body.classList.remove("al-arriving");
    main.replaceChildren(...next.querySelector("main").children);
    scrollTo({ top: 0, behavior: "instant" });
    const page = (window.ambushlab = keepPage(arrival));
    await show(await python);
    if (arrival !== latest) return;
    main.focus({ preventScroll: true }); // the keyboard and screen readers start from the top
    if (arrival.top) scrollBack(arrival.top, page.signal);
  }

  followMoves((arrival) => {
    latest = arrival;
    if (!loading.isConnected) report(0.85, "Setting the ambush…");
    document.body.prepend(loading);
    // If a turn fails, the browser opens the address itself, and says what is wrong with it.
    shown = shown.then(() => turnTo(arrival)).catch(() => location.reload());
  });
}

if (location.protocol === "file:") {
  fail("Browsers do not run this site from a folder. Put it on a web host, or serve it: see docs/static-site.md.");
} else if (!document.documentElement.matches(".al-too-old")) {
  const failed = () => failUnlessRepublished(FAILED);
  // JupyterLite would wait for ever for a script, a worker or a part of Python that never came.
  new BroadcastChannel("ambushlab-download").onmessage = () => loading.matches(".al-turning") || failed();
  addEventListener("error", ({ target }) => target.src?.includes("/lite/") && failed(), { capture: true });
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("error", failed);
    }
  };
  fetch(`${APP}/python/start.mjs`).then(({ ok }) => ok || failed(), failed);
  start();
}
