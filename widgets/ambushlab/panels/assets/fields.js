// Longer than anything that a field accepts, so a huge paste is refused in words and never reaches the line.
const LONGEST = 500;

export default frame(({ model, key, control, view }) => {
  const input = view.el.querySelector("input");
  const listed = (list) => model.get(list).includes(key);
  Object.assign(input, { autocomplete: "off", spellcheck: false, maxLength: LONGEST });
  input.toggleAttribute("data-in-a-run", model.get("in_a_run"));
  if (listed("digits")) input.inputMode = "numeric";
  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const run = [...document.querySelectorAll("input[data-in-a-run]")];
    if (run.includes(input)) run.slice(run.indexOf(input) + 1).find((next) => !next.value)?.focus();
    await window.ambushlab?.quiet(); // the last letters may still be on their way
    model.send("enter");
  });
  return () => (input.value !== control.get("value") || listed("unsaved") ? input.value : undefined);
});
