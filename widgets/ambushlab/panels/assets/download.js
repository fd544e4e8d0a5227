async function blobOf(content) {
  if (typeof content === "string") return new Blob([content]);
  const { width, height } = content.layout;
  const picture = await (await window.ambushlabPlotly).toImage(content, { format: "png", width, height, scale: 2 });
  return (await fetch(picture)).blob();
}

export default {
  initialize({ model }) {
    model.on("msg:custom", async ({ name, content }) => {
      const href = URL.createObjectURL(await blobOf(content));
      Object.assign(document.createElement("a"), { href, download: name }).click();
    });
  },
  render({ model, el }) {
    const settings = { className: "al-button", textContent: model.get("label"), onclick: () => model.send({}) };
    el.append(Object.assign(document.createElement("button"), settings));
  },
};
