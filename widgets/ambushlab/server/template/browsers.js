// Turns away a browser that is too old, and gives the others what anywidget needs.
// A browser of any age must be able to read this file, so it keeps to ES5 syntax.
(function () {
  // The first came with Safari 16.4 and Chrome 111, and the second with Firefox 121.
  var isNewEnough = "".isWellFormed && CSS.supports("selector(:has(a))");
  if (!isNewEnough) {
    document.documentElement.className = "al-too-old";
    return;
  }

  // Safari has had this only since 17.4.
  if (!AbortSignal.any) {
    AbortSignal.any = function (signals) {
      var combined = new AbortController();
      Array.from(signals).forEach(function (signal) {
        function abort() {
          combined.abort(signal.reason);
        }
        if (signal.aborted) abort();
        else signal.addEventListener("abort", abort, { signal: combined.signal });
      });
      return combined.signal;
    };
  }

  // anywidget gives a widget two seconds to start, and then ignores its kernel. A slow phone needs longer.
  var ANYWIDGET_LIMIT_MS = 2000;
  var OUR_LIMIT_MS = 600000;
  var plainTimeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = function (ms) {
    return plainTimeout(ms === ANYWIDGET_LIMIT_MS ? OUR_LIMIT_MS : ms);
  };
})();
