// Python for every page of a visit: JupyterLite's Pyodide kernel, behind a console that is never seen.
// progress.js is put before this file.
const APP = document.body.dataset.app; // the folder with this export's scripts and Python

// Waits until `find` gives something, and returns that.
async function until(find) {
  while (!find()) await new Promise((resolve) => setTimeout(resolve, 10));
  return find();
}

function loadScript(address) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = address;
    script.onload = resolve;
    script.onerror = () => reject(new Error(`Could not load ${address}`));
    document.head.append(script);
  });
}

// biome-ignore lint/correctness/noUnusedVariables: site.js calls it
async function startPython() {
  showProgress(0.05, "Fetching the page…");
  await loadScript(`${APP}/lite/build/repl/bundle.js`);
  const app = await until(() => window.jupyterapp);
  await app.started;

  showProgress(0.25, "Starting Python in your browser…");
  const panel = await app.commands.execute("console:create", { kernelPreference: { name: "python" } });
  // Plotly loads now, because this thread has nothing else to do while the worker starts Python.
  window.ambushlabPlotly = loadScript(`${APP}/plotly.min.js`).then(() => window.Plotly);
  window.ambushlabPlotly.catch(() => {}); // each chart says so
  await panel.sessionContext.ready;
  const { kernel } = panel.sessionContext.session;
  const setupDone = panel.console.inject(loadingScreen.dataset.setup);
  // A console's cell brings an editor with it, so the pages borrow only the classes of its output area.
  const { outputArea } = panel.console.cells.get(0);
  const OutputArea = outputArea.constructor;
  const OutputAreaModel = outputArea.model.constructor;
  await setupDone;

  const areas = [];
  // Runs the code, and draws its output in `element` if there is one.
  async function run(code, element) {
    const future = kernel.requestExecute({ code, stop_on_error: false });
    if (element) {
      const model = new OutputAreaModel({ trusted: true });
      const area = new OutputArea({ model, rendermime: outputArea.rendermime });
      areas.push(area);
      OutputArea.attach(area, element);
      area.future = future;
    }
    const { content } = await future.done;
    if (content.status !== "ok") throw new Error(content.traceback?.join("\n"));
  }
  function closePage() {
    for (const area of areas.splice(0)) {
      const { model } = area;
      area.dispose();
      model.dispose();
    }
    return run("close_page()");
  }

  showProgress(0.7, "Opening the rule book…");
  // The widget manager lists the kernel's widgets as it starts. No cell may make one until it has.
  await run("import ambushlab.panels");
  showProgress(0.85, "Setting the ambush…");
  return { kernel, run, closePage };
}
