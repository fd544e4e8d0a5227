// Prints the card above it alone, with its small print unfolded.
export default {
  render({ model, el }) {
    function onclick() {
      const card = el.closest(".al-printable").querySelector(".al-rule-card");
      // The mark stays until the next card is printed: a phone lays out the page after print() has returned.
      for (const each of document.querySelectorAll(".al-rule-card")) each.classList.toggle("al-printing", each === card);
      for (const each of card.querySelectorAll("details")) each.open = true;
      print();
    }
    el.append(Object.assign(document.createElement("button"), { className: "al-button", textContent: model.get("label"), onclick }));
  },
};
