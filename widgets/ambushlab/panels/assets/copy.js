export default {
  render({ model, el }) {
    el.innerHTML = `<div class="al-copy"><label><span></span><textarea readonly></textarea></label>
      <button class="al-button" type="button" aria-live="polite"></button></div>`;
    const [area, button] = el.querySelectorAll("textarea, button");
    el.querySelector("span").textContent = model.get("label");
    area.rows = model.get("lines");
    function show() {
      area.value = model.get("text");
      button.textContent = "Copy";
    }
    button.onclick = () => {
      area.select();
      // Unlike navigator.clipboard, this also works on a club's plain-HTTP server.
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    };
    model.on("change:text", show);
    show();
  },
};
