// JupyterLite takes a second or more to ask for the kernel's worker. Python can start meanwhile, so this makes
// the worker at once and hands it over when asked. kernel.js is put before this file.
// biome-ignore lint/correctness/noUnusedVariables: site.js calls it
function startWorkerEarly(onError) {
  // On a host that isolates its pages, JupyterLite would ask for a worker of another kind.
  Object.defineProperty(window, "crossOriginIsolated", { value: false });
  const early = new Worker(`${APP}/worker.mjs`, { type: "module" });
  early.addEventListener("error", onError);
  window.Worker = new Proxy(Worker, {
    construct(PlainWorker, [address, options]) {
      return String(address).includes("/comlink.worker.") ? early : new PlainWorker(address, options);
    },
  });
}
