// Longer than anything that a field accepts, so a huge paste is refused in words and never reaches the line.
const LONGEST = 500;

export default frame(({ model, control, view }) => {
  const input = view.el.querySelector("input");
  const listed = (list) => model.get(list).includes(control.get("description"));
  Object.assign(input, { autocomplete: "off", spellcheck: false, maxLength: LONGEST });
  if (listed("digits")) input.inputMode = "numeric";
  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", async ({ key, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    await window.ambushlab?.quiet(); // the last letters may still be on their way
    model.send("enter");
  });
  return () => (input.value !== control.get("value") || listed("unsaved") ? input.value : undefined);
});
