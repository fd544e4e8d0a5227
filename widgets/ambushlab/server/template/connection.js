// Watches the connection to the kernel: says when it is down, mends it, and sends again what it lost.
// biome-ignore lint/correctness/noUnusedVariables: page.js calls it
function watchConnection(manager, statusAddress) {
  const SLOW_MS = 3000; // after this wait the banner shows
  const STUCK_MS = 8000; // after this wait the connection is made anew
  const NO_SUCH_KERNEL = 404;
  const BINDER_HAS_GONE = 424;
  const { kernel } = manager;
  const ourPage = window.ambushlab;
  const { unanswered } = ourPage;
  const banner = document.getElementById("al-line");
  const launchLink = banner.querySelector("#al-launch");
  const reloadButton = banner.querySelector("#al-reload");
  let serverReachable = true;
  let kernelEnded = false;
  let pressMissed = false;
  let checking = false;
  let reconnectedAt = 0;
  let downSince; // undefined while the websocket is connected

  function longestWait() {
    const [oldest] = unanswered.values();
    return oldest ? performance.now() - oldest.at : 0;
  }

  function bannerState() {
    if (kernelEnded) return "stopped";
    const downFor = downSince === undefined ? 0 : performance.now() - downSince;
    if (!serverReachable || downFor > SLOW_MS || longestWait() > SLOW_MS) return "waiting";
    if (pressMissed) return "missed";
    return "";
  }

  function showBanner() {
    const state = bannerState();
    banner.hidden = !state;
    for (const part of banner.querySelectorAll("[data-when]")) {
      part.hidden = !part.dataset.when.includes(state);
    }
    // On Binder a server that has gone never comes back, and only the launch link leads on.
    const mustRelaunch = Boolean(ourPage.launch) && !serverReachable;
    launchLink.hidden = !mustRelaunch;
    launchLink.href = ourPage.launch + encodeURIComponent(ourPage.scene());
    if (mustRelaunch) reloadButton.hidden = true;
  }

  // Left to itself, Jupyter would wait for up to half a minute, or for ever on a socket that only looks open.
  function reconnectIfStuck() {
    const isStuck = downSince !== undefined || longestWait() > STUCK_MS;
    if (!isStuck || performance.now() - reconnectedAt <= STUCK_MS) return;
    reconnectedAt = performance.now();
    kernel.reconnect().catch(() => {}); // a later check tries again
  }

  // Jupyter tells a page nothing when it reclaims a kernel, so ask.
  async function checkServer() {
    if (checking || document.hidden) return;
    if (kernelEnded && !ourPage.launch) return; // only Binder has more to learn: whether its server goes too
    checking = true;
    const options = { cache: "no-store", signal: AbortSignal.timeout(5000) };
    const response = await fetch(statusAddress, options).catch(() => null);
    checking = false;
    const status = response?.status;
    serverReachable = Boolean(response?.ok) || status === NO_SUCH_KERNEL;
    if (status === NO_SUCH_KERNEL || status === BINDER_HAS_GONE) kernelEnded = true;
    if (response?.ok && !kernelEnded) reconnectIfStuck();
    showBanner();
  }

  // ipywidgets holds a control's later values until the lost one is answered, and has no public way out.
  async function resendUpdate(commId, lostState) {
    const model = await manager.get_model(commId);
    const state = { ...lostState, ...model._msg_buffer };
    model._pending_msgs = 0;
    model._msg_buffer = null;
    model.save(state, { patch: true });
  }

  // The kernel answers in order, so whatever is unanswered after a fresh question was lost.
  async function recoverLostMessages() {
    const sent = [...unanswered];
    await kernel.requestCommInfo({ target_name: "none" });
    for (const [id, { comm_id, data }] of sent) {
      const wasLost = unanswered.delete(id);
      if (!wasLost) continue;
      if (data.method === "update") await resendUpdate(comm_id, data.state);
      if (data.method === "custom") pressMissed = true; // a press may have counted, so it cannot be sent twice
    }
    showBanner();
  }

  kernel.connectionStatusChanged.connect((_kernel, status) => {
    if (status === "connected") {
      downSince = undefined;
      recoverLostMessages();
    } else {
      downSince ??= performance.now();
    }
  });
  // Binder restarts a dead kernel, but without its widgets.
  kernel.statusChanged.connect((_kernel, status) => {
    if (/restarting|dead/.test(status)) kernelEnded = true;
  });
  banner.querySelector("#al-seen").onclick = () => {
    pressMissed = false;
    showBanner();
  };
  setInterval(showBanner, 500);
  setInterval(checkServer, 3000);
  document.addEventListener("visibilitychange", checkServer);
}
