const SLOP = 8; // pixels that a finger moves before its direction counts

export default frame(({ el, control, view, enter }) => {
  const track = view.el.querySelector(".slider-container");
  view.el.querySelector(".noUi-handle").setAttribute("aria-labelledby", idOf(view.label));

  // On a phone, the slider that was last moved stays in view over the charts.
  view.listenTo(control, "change:value", (_, __, { updated_view }) => updated_view && pin());
  function pin() {
    for (const other of el.parentElement?.querySelectorAll(":scope > .al-pinned") ?? []) other.classList.remove("al-pinned");
    el.classList.add("al-pinned");
  }

  // noUiSlider takes any touch for a drag, even one that is about to scroll the page, so it sees none.
  // A tap still reaches it as a mouse click. The browser cancels the pointer of a finger that scrolls.
  track.addEventListener("touchstart", (event) => event.stopPropagation(), { capture: true, passive: true });
  let start, dragging;
  track.addEventListener("pointerdown", (event) => ([start, dragging] = [event, false]));
  track.addEventListener("pointermove", ({ pointerId, pointerType, clientX, clientY }) => {
    if (pointerType === "mouse" || pointerId !== start?.pointerId || control.get("disabled")) return;
    dragging ||= Math.abs(clientX - start.clientX) > Math.max(SLOP, 1.5 * Math.abs(clientY - start.clientY));
    if (!dragging) return;
    pin();
    const { left, width } = track.getBoundingClientRect();
    const share = Math.min(Math.max((clientX - left) / width, 0), 1);
    enter(Math.round(control.get("min") + share * (control.get("max") - control.get("min"))));
  });
});
