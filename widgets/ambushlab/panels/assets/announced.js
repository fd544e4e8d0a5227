export default {
  render({ model, el }) {
    el.classList.add("al-announced");
    el.setAttribute("aria-live", "polite");
    el.setAttribute("aria-atomic", "true");
    const show = () => (el.innerHTML = model.get("value"));
    model.on("change:value", show);
    model.on("msg:custom", () => Object.assign(el, { tabIndex: -1 }).focus());
    show();
  },
};
