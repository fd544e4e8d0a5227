// The page's life: fetch Plotly, lift the loading screen or say why it stays, end the kernel on leaving.
{
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);

  // Unlike a script element, an import does not hold up the load event, which Voila waits for.
  window.ambushlabPlotly = import(`${baseUrl}ambushlab/plotly.min.js`).then(() => window.Plotly);
  window.ambushlabPlotly.catch(() => {}); // each chart says so

  // Voila always starts MathJax, and calls these. There are no formulas, so they do nothing.
  const nothing = () => {};
  window.MathJax = { Hub: { Config: nothing, Configured: nothing, Queue: nothing, Register: { StartupHook: nothing } } };
  window.voila_heartbeat = nothing;

  const kernelAddress = `${baseUrl}api/kernels/${kernelId}`;
  const loading = () => document.getElementById("al-loading");
  const finder = setInterval(async () => {
    const manager = window.jupyterapp?.widgetManager;
    if (!manager?.kernel || document.readyState === "loading") return;
    clearInterval(finder);
    await drawOutputs(manager);
    ambushlab.follow(manager.kernel);
    watchLine(manager, `${kernelAddress}?no_track_activity=1`);
  }, 10);

  new MutationObserver((_, observer) => {
    if (!document.querySelector(".al-page, .al-failed")) return;
    observer.disconnect();
    loading().remove();
  }).observe(document.documentElement, { childList: true, subtree: true, attributeFilter: ["class"] });

  function explain(text) {
    loading()?.classList.add("al-unloaded");
    loading()?.querySelector("#al-status").replaceChildren(text);
  }
  // Voila waits for ever for a websocket that a proxy refuses, so try one and see.
  function probe() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${kernelAddress}/channels?session_id=probe`);
    socket.onopen = () => socket.close();
    socket.onerror = () => explain("This page needs a websocket, and something on the way refuses it. Try another network, or tell whoever runs this page.");
  }
  addEventListener("DOMContentLoaded", () => {
    setTimeout(() => loading() && window.jupyterapp?.widgetManager?.kernel?.connectionStatus !== "connected" && probe(), 5000);
  });
  const failed = ({ target }) => target instanceof HTMLScriptElement && explain("Part of this page could not be downloaded.");
  addEventListener("error", failed, { capture: true });
  setTimeout(() => loading()?.matches(".al-unloaded") || explain("This is taking longer than it should. The connection may have stalled."), 25_000);

  // On a full server, this lets the next page have this one's seat.
  const claimSeat = () => (document.cookie = `ambushlab-kernel=${kernelId}; path=${baseUrl}; SameSite=Strict`);
  claimSeat();
  addEventListener("focus", claimSeat);

  // Voila ends the kernel on beforeunload, which phones skip and a mailto: link fires, and sends
  // an XSRF cookie that nothing has set. Tornado accepts any token that matches its cookie.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
  if (!xsrf()) {
    const token = crypto.getRandomValues(new Uint32Array(4)).join("");
    document.cookie = `_xsrf=x${token}; path=${baseUrl}; SameSite=Lax`;
  }
  addEventListener("pagehide", () => {
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, new URLSearchParams({ _xsrf: xsrf() }));
  });
  // The Back button can restore a page whose kernel went when it was left.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
