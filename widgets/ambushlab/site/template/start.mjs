// The kernel's worker. The page sends Pyodide's options at once, and later the address of JupyterLite's script.

// Pyodide only logs a failed download, so this tells the page.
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

let started;
export const loadPyodide = () => started; // JupyterLite's script imports this very module, and calls this

self.onmessage = ({ data: options }) => {
  const indexURL = new URL(".", import.meta.url).href;
  started = import("./pyodide.mjs").then((pyodide) => pyodide.loadPyodide({ ...options, indexURL })).catch(tell);

  self.onmessage = async ({ data: script }) => {
    const early = [];
    self.onmessage = ({ data, ports }) => early.push(new MessageEvent("message", { data, ports: [...ports] }));
    await import(script).catch(tell);
    self.onmessage = null;
    for (const message of early) self.dispatchEvent(message);
  };
};
