// One value in the browser's lasting storage. It is read once at the start, and again if another tab changes it.
export default {
  // Not in `initialize`: the kernel's answer could then reach a widget that the page has yet to make.
  render({ model, signal }) {
    const key = model.get("key");
    function tell(state, value = model.get("value")) {
      model.set({ value, state });
      model.save_changes();
    }
    function read() {
      let text;
      try {
        text = localStorage.getItem(key);
      } catch {
        return tell("refused");
      }
      tell("works", text ?? "");
    }
    model.on("change:value", () => {
      try {
        if (model.get("value")) localStorage.setItem(key, model.get("value"));
        else localStorage.removeItem(key);
      } catch {
        tell("refused");
      }
    });
    addEventListener("storage", (event) => event.key === key && read(), { signal });
    read();
  },
};
