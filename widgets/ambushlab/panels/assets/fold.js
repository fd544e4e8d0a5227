// The button that opens and shuts a panel.
export default {
  render({ model, el, signal }) {
    const label = document.createElement("span");
    const detail = document.createElement("small");
    const words = document.createElement("span");
    words.append(label, detail);
    const button = document.createElement("button");
    button.className = "al-fold";
    button.append(words);

    function show() {
      label.textContent = model.get("description");
      detail.textContent = model.get("detail");
      button.setAttribute("aria-expanded", model.get("value"));
      // anywidget follows no later change of class.
      el.classList.toggle("al-hidden", model.get("_dom_classes").includes("al-hidden"));
    }
    function setOpen(open) {
      model.set("value", open);
      model.save_changes();
    }
    button.onclick = () => setOpen(!model.get("value"));
    model.on("change:value change:description change:detail change:_dom_classes", show);
    show();
    el.append(button);

    window.ambushlab?.keepControl({
      key: model.get("key"),
      read: () => (model.get("value") ? true : undefined), // only an open panel is kept
      enter: setOpen,
      signal,
    });
  },
};
