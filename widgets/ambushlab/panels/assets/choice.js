export default frame(({ model, el, control, view }) => {
  // The button that led here has gone, and the keyboard's place with it.
  model.on("msg:custom", () => {
    el.scrollIntoView();
    el.querySelector(":checked")?.focus({ preventScroll: true });
  });
  const group = view.el.querySelector(".widget-radio-box");
  if (group) {
    group.role = "radiogroup";
    group.setAttribute("aria-labelledby", idOf(view.label));
    // A shared name lets the arrow keys move between them. ipywidgets makes them anew at each change.
    const name = () => group.querySelectorAll("input").forEach((radio) => (radio.name = view.label.id));
    view.listenTo(control, "change", name);
    name();
  }
});
