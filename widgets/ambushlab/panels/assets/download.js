// A button that asks the kernel for a file, and saves what comes: text, or a figure as a PNG.
async function blobOf(content) {
  if (typeof content === "string") return new Blob([content]);
  const { width, height } = content.layout;
  const Plotly = await window.ambushlabPlotly;
  const dataUrl = await Plotly.toImage(content, { format: "png", width, height, scale: 2 });
  const picture = await fetch(dataUrl);
  return picture.blob();
}

async function saveFile({ name, content }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await blobOf(content));
  link.download = name;
  link.click();
}

export default {
  initialize({ model }) {
    model.on("msg:custom", saveFile);
  },
  render({ model, el }) {
    const button = document.createElement("button");
    button.className = "al-button";
    button.textContent = model.get("label");
    button.onclick = () => model.send({});
    el.append(button);
  },
};
