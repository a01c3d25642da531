"""Where the browser for the browser tests is. `python -m tests.chromium` prints it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

SETTING = "TOUCHE_CHROMIUM"
COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MACOS_APPS = ("Google Chrome.app/Contents/MacOS/Google Chrome", "Chromium.app/Contents/MacOS/Chromium")
WINDOWS_APPS = ("Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe")
ASK_PLAYWRIGHT = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


class NoChromium(RuntimeError):
    """There is no browser to test with."""


def find_chromium() -> str:
    """The path of a Chromium or Chrome: from the setting, PATH, the usual places, or Playwright's own."""
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(chosen):
            return found
        raise NoChromium(f"{SETTING} is set to {chosen!r}, but that is not a program. Correct it or unset it.")
    for candidate in (*COMMANDS, *usual_places()):
        if found := shutil.which(candidate):
            return found
    if found := playwrights_own():
        return found
    raise NoChromium(
        f"The browser tests need Chromium or Chrome, and found none. Install one, set {SETTING} to its path, "
        f"or run: {sys.executable} -m playwright install chromium"
    )


def usual_places() -> list[str]:
    windows = [os.environ.get(name) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")]
    return [
        *(str(Path(folder, app).expanduser()) for folder in ("/Applications", "~/Applications") for app in MACOS_APPS),
        *(str(Path(folder, app)) for folder in windows if folder for app in WINDOWS_APPS),
        "/opt/google/chrome/chrome",
        "/snap/bin/chromium",
    ]


def playwrights_own() -> str | None:
    # In a process of its own, because Playwright cannot start twice in one thread and the caller may have started it.
    answer = subprocess.run([sys.executable, "-X", "utf8", "-c", ASK_PLAYWRIGHT], capture_output=True, encoding="utf-8")
    return shutil.which(answer.stdout.strip()) if answer.returncode == 0 else None


if __name__ == "__main__":
    try:
        print(find_chromium())
    except NoChromium as problem:
        sys.exit(str(problem))
