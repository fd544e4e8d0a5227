// Follows links between the site's pages, and Back and Forward, without leaving the document that holds Python.
// `turnTo` is told how each page was reached, in the terms of the browser's own navigation entry.
function followMoves(turnTo) {
  const folder = (address) => new URL(".", address).href;
  const scrolled = new Map();
  // One opening of a page. The dashboard's doors add steps to it, and the dashboard follows those itself.
  let opening = history.state?.opening ?? Math.random();
  let path = location.pathname;
  history.replaceState({ ...history.state, opening }, "");

  function leave() {
    scrolled.set(opening, scrollY);
    ambushlab.leave();
  }
  function arrive(type) {
    [opening, path] = [history.state.opening, location.pathname];
    turnTo({ type, name: location.href, fromOurPages: true, top: scrolled.get(opening) });
  }

  // On the window, so that the widgets have put the scene into the link by now.
  addEventListener("click", (event) => {
    const link = event.target.closest?.("a[href]");
    const elsewhere = event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!link?.pathname?.endsWith(".html") || link.target || link.download || elsewhere || event.defaultPrevented) return;
    const withinPage = link.hash && link.pathname === path && link.search === location.search;
    if (withinPage || folder(link.href) !== folder(location.href)) return;
    event.preventDefault();
    leave();
    history.pushState({ opening: Math.random() }, "", link.href);
    history.scrollRestoration = "auto"; // a lesson turns it off, and the new step would inherit that
    arrive("navigate");
  });

  addEventListener("popstate", (event) => {
    // A step that the browser made, for a # in the address, has no state.
    if (!history.state) history.replaceState({ opening: location.pathname === path ? opening : Math.random() }, "");
    if (history.state.opening === opening) return;
    event.stopImmediatePropagation();
    leave();
    arrive("back_forward");
  });

  // Back was pressed after a reload, before this script ran.
  if (new URL(ambushlab.arrival.name ?? location).pathname !== path) {
    leave();
    arrive("back_forward");
  }
}
