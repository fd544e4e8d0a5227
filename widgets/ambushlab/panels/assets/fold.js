export default {
  render({ model, el, signal }) {
    const button = Object.assign(document.createElement("button"), { className: "al-fold", textContent: model.get("description") });
    const show = () => button.setAttribute("aria-expanded", model.get("value"));
    const enter = (open) => {
      model.set("value", open);
      model.save_changes();
    };
    button.onclick = () => enter(!model.get("value"));
    model.on("change:value", show);
    show();
    el.append(button);
    const name = () => `${model.get("owner")} ${model.get("description")}`;
    window.ambushlab?.keep({ name, read: () => model.get("value") || undefined, enter, signal });
  },
};
