// Binder's token has set its cookie by now, and must not be copied along with the address.
if (/[?&]token=/.test(location.search)) {
  const parts = location.search.slice(1).split("&");
  const query = parts.filter((part) => !part.startsWith("token=")).join("&");
  const search = query ? `?${query}` : "";
  history.replaceState(history.state, "", location.pathname + search + location.hash);
}
