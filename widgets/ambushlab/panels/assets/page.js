let labels = 0;

// What ipywidgets leaves out for a screen reader and a phone's keyboard.
const REPAIRS = {
  ".noUi-handle, .widget-radio-box"(control) {
    const label = control.closest(".widget-slider, .widget-radio").querySelector(".widget-label");
    control.setAttribute("aria-labelledby", (label.id ||= `al-label-${labels++}`));
    control.role ||= "radiogroup";
  },
  ".widget-radio-box input": (radio) => (radio.name = radio.closest(".widget-radio-box").getAttribute("aria-labelledby")),
  ".al-announce": (answer) => Object.assign(answer, { ariaLive: "polite", ariaAtomic: "true" }),
  ".al-digits input": (input) => (input.inputMode = "numeric"),
  ".widget-text input"(input) {
    Object.assign(input, { autocomplete: "off", spellcheck: false, onfocus: () => input.select() });
  },
  ".al-fold"(button) {
    const tell = () => (button.ariaExpanded = button.classList.contains("al-open"));
    new MutationObserver(tell).observe(button, { attributeFilter: ["class"] });
    tell();
  },
  ".al-to-tabs": (button) => button.addEventListener("click", () => document.querySelector(".al-tabs").scrollIntoView()),
  ".al-print": (button) => button.addEventListener("click", () => print()),
  // The pressed button goes away, and would take the keyboard's place in the page with it.
  ".al-guess button": (button) =>
    button.addEventListener("click", () => Object.assign(button.closest(".al-guess"), { tabIndex: -1 }).focus()),
  ".al-picker": (picker) =>
    picker.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target.matches("input")) picker.querySelector("button")?.click();
    }),
  "a[href*='.ipynb']"(link) {
    const [page, query] = link.getAttribute("href").split("?");
    if (window.ambushlabSuffix) link.href = link.href.replace(".ipynb", window.ambushlabSuffix);
    if (document.body.classList.contains("al-site")) {
      if (link.matches(".al-home")) link.onclick = () => void (link.search = sessionStorage.getItem("ambushlab-scene") ?? "");
      return;
    }
    // In JupyterLab, open the notebook beside this one.
    link.addEventListener("click", () => {
      const folder = decodeURIComponent(location.pathname).match(/\/tree\/(.*\/)?/)?.[1] ?? "";
      link.dataset.commandlinkerCommand = "docmanager:open";
      link.dataset.commandlinkerArgs = JSON.stringify({ path: folder + page });
      window.ambushlabQuery = query && `?${query}`;
      if (query) dispatchEvent(new Event("ambushlab-scene"));
    });
  },
};
const repaired = new WeakSet();

function repair(root) {
  for (const [selector, mend] of Object.entries(REPAIRS)) {
    for (const element of root.querySelectorAll(`.al :is(${selector})`)) {
      if (!repaired.has(element)) mend(element);
      repaired.add(element);
    }
  }
}

export default {
  render({ model, el }) {
    el.innerHTML = model.get("markup");
    repair(document);
    // Only where something was added, and never inside a chart, which changes at every step of a drag.
    const changes = new MutationObserver((records) => {
      new Set(records.map(({ target }) => target)).forEach((each) => each instanceof HTMLElement && repair(each));
    });
    changes.observe(document.body, { childList: true, subtree: true });
    return () => changes.disconnect();
  },
};
