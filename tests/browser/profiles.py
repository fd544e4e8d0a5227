"""Browser profiles that tests take turns with.

A new profile fetches and compiles every script again, which is a third of the cost of opening a page. So a
profile is emptied of all that a page stored, and used again. Its cache stays, unless a test turns that off.
"""

from collections import defaultdict
from urllib.parse import urlsplit

_BLANK = "http://127.0.0.1/blank"  # answered in the browser, by `route`


class Profile:
    def __init__(self, browser, options):
        self.context = browser.new_context(**options)
        self._origins = set()
        self.context.on("page", lambda page: page.on("framenavigated", self._note_origin))
        # A page on the same host keeps the renderer alive, and with it the compiled scripts.
        self._blank = self.context.new_page()
        self._blank.route("**/*", lambda route: route.fulfill(body=""))
        self._blank.goto(_BLANK)
        self._devtools = self.context.new_cdp_session(self._blank)

    def _note_origin(self, frame):
        address = urlsplit(frame.url)
        if address.scheme == "http":
            self._origins.add(f"http://{address.netloc}")

    def empty(self):
        for page in self.context.pages:
            if page is not self._blank:
                # A page ends its kernel as it is left, and a closing one may find its cookies gone by then.
                page.goto("about:blank")
                page.close()
        while self._origins:
            origin = self._origins.pop()
            self._devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        self.context.clear_cookies()
        self.context.set_offline(False)


class Profiles:
    def __init__(self, browser):
        self._browser = browser
        self._free = defaultdict(list)  # by their options
        self._lent = []

    def lend(self, options):
        """A browser context with these options, which nobody else has, and which has nothing stored."""
        kind = repr(sorted(options.items()))
        profile = self._free[kind].pop() if self._free[kind] else Profile(self._browser, options)
        self._lent.append((kind, profile))
        return profile.context

    def take_back(self):
        lent, self._lent = self._lent, []
        for kind, profile in lent:
            profile.empty()
            self._free[kind].append(profile)
