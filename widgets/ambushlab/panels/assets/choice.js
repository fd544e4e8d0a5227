// Wraps radio buttons or a dropdown. frame.js is put before this file.
export default frame(({ model, el, control, view }) => {
  // The kernel asks for this when the button that led here has gone, and the keyboard's focus with it.
  model.on("msg:custom", () => {
    el.scrollIntoView();
    el.querySelector(":checked")?.focus({ preventScroll: true });
  });

  const group = view.el.querySelector(".widget-radio-box");
  if (!group) return;
  group.role = "radiogroup";
  group.setAttribute("aria-labelledby", idOf(view.label));

  // A shared name lets the arrow keys move between the buttons. ipywidgets makes them anew at each change.
  function nameButtons() {
    for (const radio of group.querySelectorAll("input")) radio.name = view.label.id;
  }
  view.listenTo(control, "change", nameButtons);
  nameButtons();
});
