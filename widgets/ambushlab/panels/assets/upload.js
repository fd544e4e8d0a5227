export default {
  render({ model, el }) {
    el.innerHTML = `<button class="al-button" type="button"></button><input type="file" hidden>`;
    const [button, input] = el.children;
    button.textContent = model.get("label");
    button.onclick = () => input.click();
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      model.send(file.name, undefined, [await file.slice(0, model.get("limit")).arrayBuffer()]);
      input.value = ""; // so that the same file, once mended, can be picked again
    };
  },
};
