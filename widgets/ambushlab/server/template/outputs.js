// Draws the cells' outputs once every widget has come from the kernel. Voila would start on them at once,
// and give up for good on a widget that arrived as its two seconds of patience ran out.
async function drawOutputs(manager) {
  await widgetsArrived(manager);
  const { rendermime } = manager;
  for (const script of document.querySelectorAll(".al-output > script")) {
    const output = JSON.parse(script.textContent);
    const renderer = rendermime.createRenderer(rendermime.preferredMimeType(output.data, "any"));
    renderer.constructor.attach(renderer, script.parentElement);
    renderer.renderModel(output);
    script.remove();
  }
}

async function widgetsArrived(manager) {
  if (manager.restoredStatus) return;
  // If the line breaks while they are on their way, ipywidgets waits for ever. Nothing is entered yet.
  let broke = false;
  function startAgain(_, status) {
    if (status !== "connected") broke = true;
    else if (broke) location.reload();
  }
  manager.kernel.connectionStatusChanged.connect(startAgain);
  await new Promise((resolve) => manager.restored.connect(resolve));
  manager.kernel.connectionStatusChanged.disconnect(startAgain);
}
