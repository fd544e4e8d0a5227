// One value in the browser's lasting storage. It is read once at the start, and again if another tab changes it.
export default {
  // Not in `initialize`: the kernel's answer could then reach a widget that the page has yet to make.
  render({ model, signal }) {
    const key = model.get("key");
    let held; // what the storage is known to hold
    function tell(state, value = model.get("value")) {
      model.set({ value, state });
      model.save_changes();
    }
    function unlessRefused(use) {
      try {
        use(localStorage);
      } catch {
        tell("refused");
      }
    }
    function read(storage) {
      held = storage.getItem(key) ?? "";
      tell("works", held);
    }
    function write(storage) {
      if (model.get("value") === held) return; // another tab may have moved on since it was read
      held = model.get("value");
      if (held) storage.setItem(key, held);
      else storage.removeItem(key);
    }
    model.on("change:value", () => unlessRefused(write));
    model.on("change:damaged", () => unlessRefused((storage) => storage.setItem(`${key}-damaged`, model.get("damaged"))));
    model.on("msg:custom", () => navigator.storage?.persist?.());
    addEventListener("storage", (event) => event.key === key && unlessRefused(read), { signal });
    unlessRefused(read);
  },
};
