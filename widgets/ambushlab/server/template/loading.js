// Lifts the loading screen once the page is drawn, or says why it stays.
// biome-ignore lint/correctness/noUnusedVariables: page.js calls it
function watchLoading(kernelAddress) {
  const PROBE_AFTER_MS = 5000;
  const STALLED_AFTER_MS = 25_000;
  const NO_SCRIPT = "Part of this page could not be downloaded.";
  const NO_WEBSOCKET =
    "This page needs a websocket, and something on the way refuses it. Try another network, or tell whoever runs this page.";
  const STALLED = "This is taking longer than it should. The connection may have stalled.";
  // This runs before the body is there, and the screen goes once the page is drawn.
  const loadingScreen = () => document.getElementById("al-loading");

  const changes = new MutationObserver(() => {
    if (!document.querySelector(".al-page, .al-failed")) return;
    changes.disconnect();
    loadingScreen().remove();
  });
  changes.observe(document.documentElement, { childList: true, subtree: true, attributeFilter: ["class"] });

  function explain(text) {
    loadingScreen()?.classList.add("al-unloaded");
    loadingScreen()?.querySelector("#al-status").replaceChildren(text);
  }

  // Voila waits for ever for a websocket that a proxy refuses, so try one and see.
  function probeWebsocket() {
    const isConnected = window.jupyterapp?.widgetManager?.kernel?.connectionStatus === "connected";
    if (!loadingScreen() || isConnected) return;
    const origin = location.origin.replace("http", "ws");
    const socket = new WebSocket(`${origin}${kernelAddress}/channels?session_id=probe`);
    socket.onopen = () => socket.close();
    socket.onerror = () => explain(NO_WEBSOCKET);
  }
  addEventListener("DOMContentLoaded", () => setTimeout(probeWebsocket, PROBE_AFTER_MS));

  function explainFailedScript({ target }) {
    if (target instanceof HTMLScriptElement) explain(NO_SCRIPT);
  }
  addEventListener("error", explainFailedScript, { capture: true });

  setTimeout(() => {
    const isExplained = loadingScreen()?.matches(".al-unloaded");
    if (!isExplained) explain(STALLED);
  }, STALLED_AFTER_MS);
}
