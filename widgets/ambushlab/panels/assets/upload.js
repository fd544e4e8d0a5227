// A button that picks a file, and sends the kernel its name and its first `limit` bytes.
export default {
  render({ model, el }) {
    el.innerHTML = `<button class="al-button" type="button"></button><input type="file" hidden>`;
    const button = el.querySelector("button");
    const input = el.querySelector("input");
    button.textContent = model.get("label");
    button.onclick = () => input.click();
    input.onchange = async () => {
      const file = input.files[0];
      if (!file) return;
      const bytes = await file.slice(0, model.get("limit")).arrayBuffer();
      model.send(file.name, undefined, [bytes]);
      input.value = ""; // so that the same file, once mended, can be picked again
    };
  },
};
