"""The system's Chromium, and the switches that it is started with."""

import os
import shutil
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

NO_CHROMIUM = (
    "The browser tests need Chromium or Chrome: install one (on Debian, `apt install chromium`), "
    "or set AMBUSHLAB_CHROMIUM to its path."
)
UNUSED_FEATURES = [
    # Chromium draws its own toolbar in renderers, which cost each test more than the page under test.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
    # The option replaces Playwright's own, which turns these off.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
]
# A test's visit is too short to repay the best compilers, and streaming parses what is compiled already.
_QUICK_COMPILERS_ONLY = "--js-flags=--liftoff-only --no-turbofan"
_SCRIPT_STREAMING = ["ScriptStreaming", "BackgroundResourceFetch"]


def find_chromium(*, frugal=False):
    names = ["chromium", "chromium-browser", "google-chrome", "chrome"]
    if frugal:
        names.insert(0, "chromium-headless-shell")  # which draws no window around the page
    return os.environ.get("AMBUSHLAB_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch_options(*, frugal):
    """Playwright's options. A frugal browser compiles less, so it is no use for timing a page."""
    features = list(UNUSED_FEATURES)
    switches = ["--process-per-site"]
    if frugal:
        features += _SCRIPT_STREAMING
        switches.append(_QUICK_COMPILERS_ONLY)
    return {
        "executable_path": find_chromium(frugal=frugal) or sys.exit(NO_CHROMIUM),
        "args": [f"--disable-features={','.join(features)}", *switches],
    }


@contextmanager
def chromium(*, frugal=False):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options(frugal=frugal))
        yield browser
        browser.close()
