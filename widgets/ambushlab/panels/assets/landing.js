// A link from a lesson names, after its #, the heading over the lesson's figure.
export default {
  render({ signal }) {
    // The address bar has been rewritten by now.
    const { name, type } = window.ambushlab?.arrival ?? {};
    const wanted = name?.split("#")[1];
    if (type !== "navigate" || !wanted) return;
    hold(() => {
      const headings = [...document.querySelectorAll(".al-below :is(h2, .widget-label)")];
      const found = headings.find((each) => encodeURI(each.textContent) === wanted);
      // On a phone, the answer and a slider stay at the top of the window.
      const pinned = [...document.querySelectorAll(".al-answer, .al-pinned")].filter((each) => getComputedStyle(each).position === "sticky");
      return found && found.getBoundingClientRect().top - pinned.reduce((sum, each) => sum + each.offsetHeight, 12);
    }, signal);
  },
};
