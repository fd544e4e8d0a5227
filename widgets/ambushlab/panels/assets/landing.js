// A link from a lesson names, after its #, the heading over the lesson's figure. Any other link to one of
// Compare's tabs lands on the row of tabs, unless that is in view already.
export default {
  render({ signal }) {
    // The address bar has been rewritten by now.
    const { name, type } = window.ambushlab?.arrival ?? {};
    const [address, wanted] = name?.split("#") ?? [""];
    const namesATab = /[?&]tab=/.test(address) && !/[?&]door=(learn|tonight)/.test(address);
    if (type === "back_forward" || window.ambushlab?.returning || !(wanted || namesATab)) return;
    function outOfView() {
      const tabs = document.querySelector(".al-dashboard .al-tabs");
      if (document.body.matches(".al-arriving")) return; // the link may be to another door
      return scrollY || tabs?.getBoundingClientRect().bottom > innerHeight ? tabs : undefined;
    }
    hold(() => {
      const headings = [...document.querySelectorAll(".al-below :is(h2, .widget-label)")];
      const found = wanted ? headings.find((each) => encodeURI(each.textContent) === wanted) : outOfView();
      // On a phone, the answer and a slider stay at the top of the window.
      const pinned = [...document.querySelectorAll(".al-answer, .al-pinned")].filter((each) => getComputedStyle(each).position === "sticky");
      return found ? found.getBoundingClientRect().top - pinned.reduce((sum, each) => sum + each.offsetHeight, 12) : undefined;
    }, signal);
  },
};
