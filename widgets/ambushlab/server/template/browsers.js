// Turns away a browser that is too old, and gives the others what anywidget needs.
// A browser of any age must be able to read this file, so it keeps to old syntax.
(function () {
  // The first came with Safari 16.4 and Chrome 111, and the second with Firefox 121.
  if (!("".isWellFormed && CSS.supports("selector(:has(a))"))) {
    document.documentElement.className = "al-too-old";
    return;
  }

  // Safari has had this only since 17.4.
  AbortSignal.any = AbortSignal.any || function (signals) {
    var any = new AbortController();
    Array.from(signals).forEach(function (signal) {
      function abort() {
        any.abort(signal.reason);
      }
      if (signal.aborted) abort();
      else signal.addEventListener("abort", abort, { signal: any.signal });
    });
    return any.signal;
  };

  // anywidget gives a widget two seconds to start, and after that ignores its kernel. A slow phone needs longer.
  var timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = function (ms) {
    return timeout(ms === 2000 ? 600000 : ms);
  };
})();
