// Starts a served page, and ends its kernel when it is left.
// keep.js, connection.js, outputs.js and loading.js are put before this file.
function fetchPlotly(baseUrl) {
  // Unlike a script element, an import does not hold up the load event, which Voila waits for.
  window.ambushlabPlotly = import(`${baseUrl}ambushlab/plotly.min.js`).then(() => window.Plotly);
  window.ambushlabPlotly.catch(() => {}); // each chart says so
}

// Voila always starts MathJax, even if it is listed in `disabledExtensions`. There are no formulas, so the
// page gives it an empty script to load, and these to call.
function stubMathJax() {
  const doNothing = () => {};
  window.MathJax = {
    Hub: { Config: doNothing, Configured: doNothing, Queue: doNothing, Register: { StartupHook: doNothing } },
  };
}

function drawOnceVoilaStarts(kernelAddress) {
  const poll = setInterval(async () => {
    const manager = window.jupyterapp?.widgetManager;
    if (!manager?.kernel || document.readyState === "loading") return;
    clearInterval(poll);
    await drawOutputs(manager);
    window.ambushlab.followKernel(manager.kernel);
    watchConnection(manager, `${kernelAddress}?no_track_activity=1`);
  }, 10);
}

function setCookie(cookie) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16.4 has no cookieStore
  document.cookie = cookie;
}

// On a full server, this cookie lets the visitor's next page have this one's seat.
function claimSeat(baseUrl, kernelId) {
  setCookie(`ambushlab-kernel=${kernelId}; path=${baseUrl}; SameSite=Strict`);
}

function xsrfToken() {
  return document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
}

// Voila ends the kernel on beforeunload, which phones skip and a mailto: link fires. This uses pagehide.
function endKernelOnLeaving(baseUrl, kernelId) {
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  // The request needs an XSRF cookie that nothing has set. Tornado accepts any token that matches its cookie.
  if (!xsrfToken()) {
    const token = crypto.getRandomValues(new Uint32Array(4)).join("");
    setCookie(`_xsrf=x${token}; path=${baseUrl}; SameSite=Lax`);
  }
  addEventListener("pagehide", () => {
    const form = new URLSearchParams({ _xsrf: xsrfToken() });
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });
  // The Back button can restore a page whose kernel went when it was left.
  addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });
}

function startPage() {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const kernelAddress = `${baseUrl}api/kernels/${kernelId}`;
  fetchPlotly(baseUrl);
  stubMathJax();
  window.voila_heartbeat = () => {}; // Voila writes a call to this into the page while a cell is slow
  drawOnceVoilaStarts(kernelAddress);
  watchLoading(kernelAddress);
  claimSeat(baseUrl, kernelId);
  addEventListener("focus", () => claimSeat(baseUrl, kernelId));
  endKernelOnLeaving(baseUrl, kernelId);
}

startPage();
