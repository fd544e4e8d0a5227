// A button that prints the rule card above it alone, with its small print unfolded.
function printCard(card) {
  // The mark stays until the next card is printed: a phone lays out the page after print() has returned.
  for (const anyCard of document.querySelectorAll(".al-rule-card")) {
    anyCard.classList.toggle("al-printing", anyCard === card);
  }
  for (const fold of card.querySelectorAll("details")) fold.open = true;
  print();
}

export default {
  render({ model, el }) {
    const button = document.createElement("button");
    button.className = "al-button";
    button.textContent = model.get("label");
    button.onclick = () => printCard(el.closest(".al-printable").querySelector(".al-rule-card"));
    el.append(button);
  },
};
