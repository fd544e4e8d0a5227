// Wraps one text field or more. frame.js is put before this file.

// Longer than anything that a field accepts, so a huge paste is refused in words and never sent whole.
const LONGEST = 500;

// In a run of fields, Enter moves on to the next that is empty.
function focusNextEmpty(input) {
  const run = [...document.querySelectorAll("input[data-in-a-run]")];
  if (!run.includes(input)) return;
  const later = run.slice(run.indexOf(input) + 1);
  later.find((field) => !field.value)?.focus();
}

export default frame(({ model, key, control, view }) => {
  const input = view.el.querySelector("input");
  input.autocomplete = "off";
  input.spellcheck = false;
  input.maxLength = LONGEST;
  input.toggleAttribute("data-in-a-run", model.get("in_a_run"));
  if (model.get("digits").includes(key)) input.inputMode = "numeric";

  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    focusNextEmpty(input);
    await window.ambushlab?.quiet(); // the last letters may still be on their way
    model.send("enter");
  });

  return function unsavedText() {
    const isHalfTyped = input.value !== control.get("value");
    const isUnaccepted = model.get("unsaved").includes(key);
    return isHalfTyped || isUnaccepted ? input.value : undefined;
  };
});
