// Markup that a screen reader speaks whenever it changes. A message from the kernel gives it the focus.
export default {
  render({ model, el }) {
    el.classList.add("al-announced");
    el.setAttribute("aria-live", "polite");
    el.setAttribute("aria-atomic", "true");
    function show() {
      el.innerHTML = model.get("value");
    }
    model.on("change:value", show);
    model.on("msg:custom", () => {
      el.tabIndex = -1;
      el.focus();
    });
    show();
  },
};
