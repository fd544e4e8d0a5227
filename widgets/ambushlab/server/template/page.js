// The page's life: fetch Plotly, lift the loading screen, notice a lost kernel, end it on leaving.
{
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);

  // Unlike a script element, an import does not hold up the load event, which Voila waits for.
  window.ambushlabPlotly = import(`${baseUrl}ambushlab/plotly.min.js`).then(() => window.Plotly);

  // Voila always starts MathJax, and calls these. There are no formulas, so they do nothing.
  const nothing = () => {};
  window.MathJax = { Hub: { Config: nothing, Configured: nothing, Queue: nothing, Register: { StartupHook: nothing } } };
  window.voila_heartbeat = nothing;

  let ended = false;
  let kernel;
  const showStopped = (stopped) => (document.getElementById("al-stopped").hidden = !(stopped || ended));
  const end = () => {
    ended = true;
    showStopped(true);
  };

  new MutationObserver((_, observer) => {
    if (!document.querySelector(".al-page, .al-failed")) return;
    observer.disconnect();
    document.getElementById("al-loading").remove();
    // Binder restarts a dead kernel, but without its widgets.
    kernel = window.jupyterapp?.widgetManager.kernel;
    kernel?.statusChanged.connect((_, status) => /restarting|dead/.test(status) && end());
  }).observe(document.documentElement, { childList: true, subtree: true, attributeFilter: ["class"] });

  // Jupyter tells a page nothing when it reclaims a kernel, so ask.
  const check = async () => {
    if (ended || document.hidden) return;
    const answer = await fetch(`${baseUrl}api/kernels/${kernelId}?no_track_activity=1`, { cache: "no-store" })
      .catch(() => null);
    if (answer?.status === 404) end();
    // A lost signal may come back.
    else showStopped(!answer?.ok || kernel?.connectionStatus === "disconnected");
  };
  setInterval(check, 5000);
  document.addEventListener("visibilitychange", check);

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
    ended = true;
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, new URLSearchParams({ _xsrf: xsrf() }));
  });
  // The Back button can restore a page whose kernel went when it was left.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
