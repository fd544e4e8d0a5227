// Starts Pyodide in the kernel's worker. Pyodide only logs a failed download, so this tells the page.
function tell(error) {
  new BroadcastChannel("ambushlab-download").postMessage(String(error));
  throw error;
}

const plainFetch = self.fetch;
self.fetch = async (...request) => {
  const answer = await plainFetch(...request).catch(tell);
  if (!answer.ok) tell(new Error(`${answer.url}: ${answer.status}`));
  answer.clone().arrayBuffer().catch(tell); // the line can also drop halfway through
  return answer;
};

export const loadPyodide = (options) => import("./pyodide.mjs").then((pyodide) => pyodide.loadPyodide(options)).catch(tell);
