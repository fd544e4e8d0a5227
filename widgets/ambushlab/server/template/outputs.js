// Draws the cells' outputs once every widget has come from the kernel. Voila would start on them at once,
// and give up for good on a widget that arrived just as its two seconds of waiting ran out.
// biome-ignore lint/correctness/noUnusedVariables: page.js calls it
async function drawOutputs(manager) {
  await widgetsArrived(manager);
  const { rendermime } = manager;
  for (const script of document.querySelectorAll(".al-output > script")) {
    const output = JSON.parse(script.textContent);
    const renderer = rendermime.createRenderer(rendermime.preferredMimeType(output.data, "any"));
    renderer.constructor.attach(renderer, script.parentElement); // Lumino's Widget.attach
    renderer.renderModel(output);
    script.remove();
  }
}

async function widgetsArrived(manager) {
  if (manager.restoredStatus) return;
  // If the connection breaks while they are on their way, ipywidgets waits for ever.
  // Nothing has been entered yet, so a reload loses nothing.
  let hasBroken = false;
  function reloadAfterBreak(_kernel, status) {
    if (status !== "connected") hasBroken = true;
    else if (hasBroken) location.reload();
  }
  manager.kernel.connectionStatusChanged.connect(reloadAfterBreak);
  await new Promise((resolve) => manager.restored.connect(resolve));
  manager.kernel.connectionStatusChanged.disconnect(reloadAfterBreak);
}
