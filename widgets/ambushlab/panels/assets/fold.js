export default {
  render({ model, el, signal }) {
    const button = Object.assign(document.createElement("button"), { className: "al-fold" });
    const [words, label, detail] = ["span", "span", "small"].map((name) => document.createElement(name));
    words.append(label, detail);
    button.append(words);
    function show() {
      [label.textContent, detail.textContent] = [model.get("description"), model.get("detail")];
      button.setAttribute("aria-expanded", model.get("value"));
      el.classList.toggle("al-hidden", model.get("_dom_classes").includes("al-hidden")); // anywidget does not
    }
    const enter = (open) => {
      model.set("value", open);
      model.save_changes();
    };
    button.onclick = () => enter(!model.get("value"));
    model.on("change:value change:description change:detail change:_dom_classes", show);
    show();
    el.append(button);
    window.ambushlab?.keep({ key: model.get("key"), read: () => model.get("value") || undefined, enter, signal });
  },
};
