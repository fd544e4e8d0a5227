// Python for every page of a visit: JupyterLite's Pyodide kernel, behind a console that is never seen.
const APP = document.body.dataset.app; // the folder with this export's scripts and Python

async function until(found) {
  while (!found()) await new Promise((resolve) => setTimeout(resolve, 10));
  return found();
}

function load(src) {
  return new Promise((onload, fail) => {
    const onerror = () => fail(new Error(`Could not load ${src}`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

async function startKernel(report) {
  report(0.05, "Fetching the page…");
  await load(`${APP}/lite/build/repl/bundle.js`);
  const app = await until(() => window.jupyterapp);
  await app.started;

  report(0.25, "Starting Python in your browser…");
  const panel = await app.commands.execute("console:create", { kernelPreference: { name: "python" } });
  // No sooner: this thread has nothing else to do while the worker starts Python.
  window.ambushlabPlotly = load(`${APP}/plotly.min.js`).then(() => window.Plotly);
  window.ambushlabPlotly.catch(() => {}); // each chart says so
  await panel.sessionContext.ready;
  const { kernel } = panel.sessionContext.session;
  const setUp = panel.console.inject(loading.dataset.setup);
  // A console's cell brings an editor with it, so the pages borrow only the kind of its output area.
  const { outputArea } = panel.console.cells.get(0);
  const [Area, Outputs] = [outputArea.constructor, outputArea.model.constructor];
  await setUp;

  const areas = [];
  async function run(code, place) {
    const future = kernel.requestExecute({ code, stop_on_error: false });
    if (place) {
      const area = new Area({ model: new Outputs({ trusted: true }), rendermime: outputArea.rendermime });
      areas.push(area);
      Area.attach(area, place);
      area.future = future;
    }
    const { content } = await future.done;
    if (content.status !== "ok") throw new Error(content.traceback?.join("\n"));
  }
  function clear() {
    for (const area of areas.splice(0)) {
      const { model } = area;
      area.dispose();
      model.dispose();
    }
    return run("close_page()");
  }

  report(0.7, "Opening the rule book…");
  // The widget manager lists the kernel's widgets as it starts. No cell may make one until it has.
  await run("import ambushlab.panels");
  report(0.85, "Setting the ambush…");
  return { kernel, run, clear };
}
