// A press names what was on its button, since the kernel's list may have moved on by then.
export default {
  render({ model, el }) {
    const make = (name, className, textContent) => Object.assign(document.createElement(name), { className, textContent });
    function lineOf([label, detail]) {
      const [line, button] = [make("div", "al-match"), make("button", "al-button", label)];
      button.onclick = async () => {
        await window.ambushlab?.quiet(); // letters still on their way would open the list again
        model.send(label);
      };
      line.append(button, make("p", "al-note", detail));
      return line;
    }
    // A line that stays keeps its element, and with it the finger or the focus that is on it.
    function show() {
      const wanted = model.get("lines");
      const isLine = (line, [label]) => line?.firstChild.textContent === label;
      for (const line of [...el.children]) if (!wanted.some((each) => isLine(line, each))) line.remove();
      wanted.forEach((each, place) => {
        const line = [...el.children].find((old) => isLine(old, each)) ?? lineOf(each);
        if (line !== el.children[place]) el.insertBefore(line, el.children[place] ?? null);
      });
    }
    model.on("change:lines", show);
    show();
  },
};
