// Starts Pyodide in the kernel's worker. Pyodide only logs a failed download, so this tells the page.
function reportAndThrow(error) {
  new BroadcastChannel("ambushlab-download").postMessage(String(error));
  throw error;
}

const plainFetch = self.fetch;
self.fetch = async (...request) => {
  const response = await plainFetch(...request).catch(reportAndThrow);
  if (!response.ok) reportAndThrow(new Error(`${response.url}: ${response.status}`));
  response.clone().arrayBuffer().catch(reportAndThrow); // the connection can also drop halfway through
  return response;
};

export function loadPyodide(options) {
  return import("./pyodide.mjs").then((pyodide) => pyodide.loadPyodide(options)).catch(reportAndThrow);
}
