// Wraps a slider, so that a swipe across it drags and a swipe up or down scrolls.
// frame.js is put before this file.
const SLOP_PIXELS = 8; // how far a finger moves before its direction counts

function isSideways(start, now) {
  const across = Math.abs(now.clientX - start.clientX);
  const down = Math.abs(now.clientY - start.clientY);
  return across > SLOP_PIXELS && across > 1.5 * down;
}

export default frame(({ el, control, view, enter }) => {
  const track = view.el.querySelector(".slider-container");
  view.el.querySelector(".noUi-handle").setAttribute("aria-labelledby", idOf(view.label));

  // On a phone, the slider that was last moved stays in view over the charts.
  function pin() {
    const pinned = el.parentElement?.querySelectorAll(":scope > .al-pinned") ?? [];
    for (const other of pinned) other.classList.remove("al-pinned");
    el.classList.add("al-pinned");
  }
  view.listenTo(control, "change:value", (_control, _value, options) => {
    if (options.updated_view) pin(); // the visitor moved it, and not the kernel
  });

  function valueAt(clientX) {
    const { left, width } = track.getBoundingClientRect();
    const share = Math.min(Math.max((clientX - left) / width, 0), 1);
    return Math.round(control.get("min") + share * (control.get("max") - control.get("min")));
  }

  // noUiSlider takes any touch for a drag, even one that is about to scroll the page, so it sees none.
  // A tap still reaches it as a mouse click. The browser cancels the pointer of a finger that scrolls.
  track.addEventListener("touchstart", (event) => event.stopPropagation(), { capture: true, passive: true });
  let start;
  let dragging = false;
  track.addEventListener("pointerdown", (event) => {
    start = event;
    dragging = false;
  });
  track.addEventListener("pointermove", (event) => {
    const isSameFinger = event.pointerType !== "mouse" && event.pointerId === start?.pointerId;
    if (!isSameFinger || control.get("disabled")) return;
    if (isSideways(start, event)) dragging = true;
    if (!dragging) return;
    pin();
    enter(valueAt(event.clientX));
  });
});
