// The line to the kernel: say when it is down, mend it, and send again what it lost.
function watchLine(manager, statusAddress) {
  const { kernel } = manager;
  const { unanswered } = ambushlab;
  const [SLOW, STUCK] = [3000, 8000];
  const banner = document.getElementById("al-line");
  const waited = () => (unanswered.size ? performance.now() - unanswered.values().next().value.at : 0);
  let reachable = true, ended = false, missed = false, checking = false, triedAt = 0, downAt = 0;

  function show() {
    const down = !reachable || (downAt && performance.now() - downAt > SLOW) || waited() > SLOW;
    const state = ended ? "stopped" : down ? "waiting" : missed ? "missed" : "";
    banner.hidden = !state;
    for (const part of banner.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.includes(state);
    // On Binder a server that has gone never comes back, and only the launch link leads on.
    const [launch, reload] = ["#al-launch", "#al-reload"].map((id) => banner.querySelector(id));
    launch.hidden = !ambushlab.launch || reachable;
    launch.href = ambushlab.launch + encodeURIComponent(ambushlab.scene());
    reload.hidden ||= !launch.hidden;
  }

  // Jupyter tells a page nothing when it reclaims a kernel, so ask.
  async function check() {
    if (checking || document.hidden || (ended && !ambushlab.launch)) return;
    checking = true;
    const answer = await fetch(statusAddress, { cache: "no-store", signal: AbortSignal.timeout(5000) }).catch(() => null);
    checking = false;
    reachable = Boolean(answer?.ok || answer?.status === 404);
    ended ||= [404, 424].includes(answer?.status);
    // Left to itself, Jupyter would wait for up to half a minute, or for ever on a socket that only looks open.
    if (answer?.ok && !ended && (downAt || waited() > STUCK) && performance.now() - triedAt > STUCK) {
      triedAt = performance.now();
      kernel.reconnect().catch(() => {});
    }
    show();
  }

  // The kernel answers in order, so whatever is unanswered after a fresh question was lost.
  async function carryOn() {
    const sent = [...unanswered];
    await kernel.requestCommInfo({ target_name: "none" });
    for (const [id, { comm_id, data }] of sent) {
      if (!unanswered.delete(id)) continue;
      missed ||= data.method === "custom"; // a press may have counted, so it cannot be sent twice
      if (data.method !== "update") continue;
      // ipywidgets holds a control's later values until the lost one is answered, and has no public way out.
      const model = await manager.get_model(comm_id);
      const state = { ...data.state, ...model._msg_buffer };
      Object.assign(model, { _pending_msgs: 0, _msg_buffer: null });
      model.save(state, { patch: true });
    }
    show();
  }

  kernel.connectionStatusChanged.connect((_, status) => {
    downAt = status === "connected" ? 0 : downAt || performance.now();
    if (status === "connected") carryOn();
  });
  // Binder restarts a dead kernel, but without its widgets.
  kernel.statusChanged.connect((_, status) => (ended ||= /restarting|dead/.test(status)));
  banner.querySelector("#al-seen").onclick = () => ((missed = false), show());
  setInterval(show, 500);
  setInterval(check, 3000);
  document.addEventListener("visibilitychange", check);
}
