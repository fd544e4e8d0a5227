// The page moves as the kernel answers. These rules make a press count once, on the button that it was meant for.
export default {
  render({ model, signal }) {
    const listen = (kind, act) => addEventListener(kind, act, { capture: true, signal });
    const buttonOf = ({ target }) => target.closest?.(".al :is(button, a, summary, [type=radio])");

    // Held from the press to the release, even if it moves away meanwhile, unless the mouse does.
    let pressed, held;
    listen("pointerdown", (event) => {
      [pressed, held] = [event, event.pointerType === "mouse" ? buttonOf(event) : null];
      held?.setPointerCapture(event.pointerId);
    });
    listen("pointermove", ({ pointerId, clientX, clientY }) => {
      const strayed = held && Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > 12;
      if (strayed && held.hasPointerCapture(pointerId)) held.releasePointerCapture(pointerId);
    });

    // The second half of a double click would repeat the first, or land on whatever has slid under it.
    // A browser also counts quick taps on neighbouring buttons as double, and both of those are meant.
    const double = (now, before) =>
      now.clicks > 1 && (now.button === before.button || Math.hypot(now.x - before.x, now.y - before.y) <= 16);
    // On a slow line, a press that seems to have done nothing is made again.
    const impatient = ({ button, label }, before) =>
      button === before.button && label === before.label && button.matches(".widget-button, .al-match button") &&
      window.ambushlab?.unanswered.size && !ambushlab.answered(before.at);
    let last = {};
    listen("click", (event) => {
      const [before, button] = [last, buttonOf(event)];
      last = { button, label: button?.textContent, clicks: event.detail, x: event.clientX, y: event.clientY, at: performance.now() };
      if (!button || button.matches(".al-repeat") || !(double(last, before) || impatient(last, before))) return;
      event.preventDefault();
      event.stopPropagation();
    });

    if (window.ambushlab) window.ambushlab.launch = model.get("launch");
  },
};
