"""A page as a PDF, made by a browser that is already installed."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardkit.errors import BadInput
from cardkit.i18n import Messages

_ = Messages(__file__)

ON_PATH = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "microsoft-edge-stable",
)
MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)
PATIENCE = 120  # seconds


def _places() -> Iterator[str | Path]:
    """Windows and macOS put no browser on PATH, and install it for all users or for one."""
    yield from ON_PATH
    for folder in "/Applications", os.path.expanduser("~/Applications"):
        yield from (Path(folder, f"{name}.app/Contents/MacOS/{name}") for name in MACOS)
    for variable in "PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA":
        if root := os.environ.get(variable):
            yield from (Path(root, program) for program in WINDOWS)


def find_browser() -> str:
    for name in map(str, _places()):
        if path := shutil.which(name):
            return path
    raise BadInput(f"{_('--pdf needs Chromium, Chrome or Edge.')} {_without()}")


def to_pdf(browser: str, page: Path) -> Path:
    target = page.with_suffix(".pdf")
    # Beside the page, since a confined browser may not share our /tmp.
    with tempfile.TemporaryDirectory(dir=page.parent, ignore_cleanup_errors=True) as scratch:
        made = Path(scratch, "made.pdf")
        flags = ["--headless", "--no-pdf-header-footer", "--disable-background-networking"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium will not start as root without it.
        command = [browser, *flags, f"--user-data-dir={scratch}", f"--print-to-pdf={made}"]
        with suppress(subprocess.TimeoutExpired):
            subprocess.run([*command, page.as_uri()], capture_output=True, timeout=PATIENCE)
        if not made.exists():
            problem = _("{browser} made no PDF of {name}.", browser=browser, name=page.name)
            raise BadInput(f"{problem} {_without()}")
        return made.replace(target)


def _without() -> str:
    return _("Leave out --pdf, and print the sheets from any browser.")
