// Runs the notebook's cells in a hidden JupyterLite console, and moves each one's output into the page.
const loading = document.getElementById("al-loading");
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

async function until(found) {
  while (!found()) await new Promise((resolve) => setTimeout(resolve, 20));
  return found();
}

function load(src) {
  return new Promise((onload, fail) => {
    const onerror = () => fail(new Error(`Could not load ${src}`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

async function run(kernelConsole, code, place) {
  const finished = kernelConsole.inject(code);
  const { outputArea, model } = kernelConsole.cells.get(kernelConsole.cells.length - 1);
  place?.append(outputArea.node);
  await finished;
  const error = model.outputs.toJSON().find((output) => output.output_type === "error");
  if (error) throw new Error(error.traceback.join("\n"));
}

async function start() {
  report(0.05, "Fetching the page…");
  await load("lite/build/repl/bundle.js");
  const app = await until(() => window.jupyterapp);
  await app.started;

  report(0.25, "Starting Python in your browser…");
  const panel = await app.commands.execute("console:create", { kernelPreference: { name: "python" } });
  await panel.sessionContext.ready;
  ambushlab.follow(panel.sessionContext.session.kernel);
  await run(panel.console, loading.dataset.setup);

  report(0.7, "Opening the rule book…");
  // The widget manager lists the kernel's widgets as it starts. No cell may make one until it has.
  await run(panel.console, "import ambushlab.panels");

  report(0.85, "Setting the ambush…");
  for (const place of document.querySelectorAll("[data-code]")) {
    await run(panel.console, place.dataset.code, place);
  }
  await window.ambushlabPlotly.catch(() => {}); // each chart says so
  await until(() => document.querySelector(".al-page"));
  loading.remove();
}

function fail(text, ...classes) {
  clearTimeout(watchdog);
  loading.classList.remove("al-slow");
  loading.classList.add("al-unloaded", ...classes);
  status.textContent = text;
}

if (location.protocol === "file:") {
  fail("Browsers do not run this site from a folder. Put it on a web host, or serve it: see docs/static-site.md.");
} else {
  ambushlab.suffix = ".html";
  window.ambushlabPlotly = load("plotly.min.js").then(() => window.Plotly);
  window.ambushlabPlotly.catch(() => {});
  // JupyterLite would wait for ever for a script, a worker or a part of Python that never came.
  new BroadcastChannel("ambushlab-download").onmessage = () => fail(FAILED);
  addEventListener("error", ({ target }) => target.src?.includes("/lite/") && fail(FAILED), { capture: true });
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("error", () => fail(FAILED));
    }
  };
  fetch("python/start.mjs").then(({ ok }) => ok || fail(FAILED), () => fail(FAILED));
  start().catch((error) => {
    console.error(error);
    fail("Sorry, this page could not be loaded. Check your connection, and that your browser is up to date.");
  });
}
