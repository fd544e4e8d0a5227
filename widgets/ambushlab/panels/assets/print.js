export default {
  render({ model, el }) {
    const settings = { className: "al-button al-primary", textContent: model.get("label"), onclick: () => print() };
    el.append(Object.assign(document.createElement("button"), settings));
  },
};
