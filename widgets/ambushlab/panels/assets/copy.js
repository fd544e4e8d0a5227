export default {
  render({ model, el, signal }) {
    el.innerHTML = `<div class="al-copy"><label><span></span><textarea readonly></textarea></label>
      <button class="al-button" type="button" aria-live="polite"></button></div>`;
    const [area, button] = el.querySelectorAll("textarea, button");
    el.querySelector("span").textContent = model.get("label");
    area.rows = model.get("lines");
    const offer = () => (button.textContent = "Copy");
    function show() {
      area.value = model.get("text");
      button.disabled = !area.value;
      offer();
    }
    let timer;
    button.onclick = () => {
      area.select();
      // Unlike navigator.clipboard, this also works on a club's plain-HTTP server.
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
      clearTimeout(timer);
      timer = setTimeout(offer, 2000);
    };
    // Only one thing is on the clipboard at a time.
    addEventListener("copy", offer, { signal });
    model.on("change:text", show);
    show();
  },
};
