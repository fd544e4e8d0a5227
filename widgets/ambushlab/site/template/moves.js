// Follows links between the site's pages, and Back and Forward, without leaving the document that holds Python.
// `onArrival` is told how each page was reached, in the terms of the browser's own navigation entry.
// biome-ignore lint/correctness/noUnusedVariables: site.js calls it
function followMoves(onArrival) {
  // The id of one opening of a page. The dashboard's doors add steps to it, which the dashboard follows.
  let opening = history.state?.opening ?? Math.random();
  let path = location.pathname;
  const scrollByOpening = new Map();
  history.replaceState({ ...history.state, opening }, "");

  function leave() {
    scrollByOpening.set(opening, scrollY);
    window.ambushlab.leave();
  }
  function arrive(type) {
    opening = history.state.opening;
    path = location.pathname;
    onArrival({ type, name: location.href, fromOurPages: true, top: scrollByOpening.get(opening) });
  }

  function leadsToAnotherOfOurPages(link) {
    if (!link?.pathname?.endsWith(".html") || link.target || link.download) return false;
    const staysOnPage = link.hash && link.pathname === path && link.search === location.search;
    return !staysOnPage && folderOf(link.href) === folderOf(location.href);
  }

  // This listens on the window, so that the widgets have put the scene into the link by now.
  addEventListener("click", (event) => {
    const link = event.target.closest?.("a[href]");
    if (!isPlainClick(event) || !leadsToAnotherOfOurPages(link)) return;
    event.preventDefault();
    leave();
    history.pushState({ opening: Math.random() }, "", link.href);
    history.scrollRestoration = "auto"; // a lesson turns it off, and the new step would inherit that
    arrive("navigate");
  });

  addEventListener("popstate", (event) => {
    // A step that the browser made, for a # in the address, has no state.
    if (!history.state) {
      const isSamePage = location.pathname === path;
      history.replaceState({ opening: isSamePage ? opening : Math.random() }, "");
    }
    if (history.state.opening === opening) return;
    event.stopImmediatePropagation();
    leave();
    arrive("back_forward");
  });

  // Back may have been pressed after a reload, before this script ran.
  const loadedPath = new URL(window.ambushlab.arrival.name ?? location).pathname;
  if (loadedPath !== path) {
    leave();
    arrive("back_forward");
  }
}

function folderOf(address) {
  return new URL(".", address).href;
}

// Any other click opens the link elsewhere, or has been dealt with already.
function isPlainClick(event) {
  const isModified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  return !event.button && !isModified && !event.defaultPrevented;
}
