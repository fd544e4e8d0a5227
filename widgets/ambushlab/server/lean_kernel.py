"""Starts ipykernel without the parts that only a programmer uses. Run by its path, never imported."""

import logging
import runpy
import signal
import sys

if __name__ == "__main__":
    # Jupyter interrupts a kernel before ending it, and one that was still starting would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # ipykernel does without its debugger and its code completer if it cannot import them.
    for name in ["debugpy", "jedi"]:
        sys.modules[name] = None  # type: ignore[assignment]
    logging.getLogger("Comm").setLevel(logging.ERROR)  # it warns of "no such comm" on every visit
    sys.setswitchinterval(0.0005)  # another thread sends each chart, and would wait 5 ms for its turn
    runpy.run_module("ipykernel_launcher", run_name="__main__")
