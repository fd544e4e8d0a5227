// Shared by the frames. It draws the ipywidgets inside, and hands each one to `fit`.
const frame = (fit) => ({
  async render({ model, el, signal }) {
    const manager = model.widget_manager;
    const hide = () => el.classList.toggle("al-hidden", model.get("_dom_classes").includes("al-hidden"));
    model.on("change:_dom_classes", hide); // anywidget follows no later change of class
    hide();
    for (const [place, id] of model.get("children").entries()) {
      const key = model.get("kept_as")[place];
      const control = await manager.get_model(id.replace("IPY_MODEL_", ""));
      const view = await manager.create_view(control);
      if (signal.aborted) return void view.remove();
      signal.addEventListener("abort", () => view.remove());
      el.append(view.el);
      view.trigger("displayed");

      let touched = -1, last;
      const trait = "index" in control.attributes ? "index" : "value";
      const enter = (value) => {
        [touched, last] = [performance.now(), value];
        control.set(trait, value);
        control.save_changes();
      };
      view.listenTo(control, `change:${trait}`, (_, value, { updated_view }) => {
        if (updated_view) [touched, last] = [performance.now(), value];
      });
      // A choice is kept as its option's value, which outlasts a change of wording or order.
      const values = () => model.get("values");
      const unsaved = fit({ model, el, key, control, view, enter, signal });
      const unanswered = () => (trait === "index" ? values()[last] : last);
      window.ambushlab?.keep({
        key,
        read: () => unsaved?.() ?? (window.ambushlab.answered(touched) ? undefined : unanswered()),
        enter(kept) {
          if (trait !== "index" || typeof kept === "number") enter(kept);
          else if (values().includes(kept)) enter(values().indexOf(kept));
        },
        signal,
      });
    }
  },
});

const idOf = (label) => (label.id ||= `al-${Math.random().toString(36).slice(2)}`);
