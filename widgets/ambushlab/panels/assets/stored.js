// One value in the browser's lasting storage. It is read at the start, and again if another tab changes it.
export default {
  // Not in `initialize`: the kernel's answer could then reach a widget that the page has yet to make.
  render({ model, signal }) {
    const key = model.get("key");
    let inStorage; // what the storage is known to hold

    function tellKernel(state, value) {
      model.set({ value, state });
      model.save_changes();
    }
    function unlessRefused(useStorage) {
      try {
        useStorage();
      } catch {
        tellKernel("refused", model.get("value"));
      }
    }
    function read() {
      inStorage = localStorage.getItem(key) ?? "";
      tellKernel("works", inStorage);
    }
    function write() {
      if (model.get("value") === inStorage) return; // another tab may have moved on since it was read
      inStorage = model.get("value");
      if (inStorage) localStorage.setItem(key, inStorage);
      else localStorage.removeItem(key);
    }
    function putDamagedAside() {
      localStorage.setItem(`${key}-damaged`, model.get("damaged"));
    }
    function readIfChanged(event) {
      if (event.key === key) unlessRefused(read);
    }

    model.on("change:value", () => unlessRefused(write));
    model.on("change:damaged", () => unlessRefused(putDamagedAside));
    model.on("msg:custom", () => navigator.storage?.persist?.());
    addEventListener("storage", readIfChanged, { signal });
    unlessRefused(read);
  },
};
