"""What `touche site` does once its arguments are read."""

from __future__ import annotations

import argparse
import contextlib
import threading
import webbrowser

from . import building, serving
from .choices import SiteChoices
from .folder import is_site, published
from .notebooks import in_words


def site(options: argparse.Namespace) -> None:
    if not options.serve:
        _build_site(options)
        print(f'Put that folder on a web host. To try it here, run: touche site "{options.folder}" --serve')
        return
    with serving.server(options.folder, options.port) as server:
        # Building again needs the network.
        switches = [options.solutions, options.guide, options.offline, options.pyodide]
        has_wishes = options.lessons or options.add or options.remove or any(each is not None for each in switches)
        if has_wishes or not is_site(options.folder):
            _build_site(options)
        address = f"http://{serving.LOCALHOST}:{options.port}/"
        print(f"The site is at {address} until you press Ctrl+C.", flush=True)
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


def _site_choices(options: argparse.Namespace) -> SiteChoices:
    choices = SiteChoices.remembered_in(options.folder)
    for name in options.remove:
        choices.remove(name)
    if options.lessons:
        choices.choose_lessons(options.lessons)
    choices.add(options.add)
    if options.solutions is not None:
        choices.show_solutions(options.solutions)
    if options.guide is not None:
        choices.guide = options.guide
    if options.pyodide:
        choices.offline, choices.pyodide = True, options.pyodide.resolve()
    elif options.offline is not None:
        choices.offline, choices.pyodide = options.offline, None
    return choices


def _build_site(options: argparse.Namespace) -> None:
    choices, before = _site_choices(options), published(options.folder)
    lacking = building.build(options.folder, choices)
    print(f"\nThe {'offline site' if choices.offline else 'site'} is in {options.folder.resolve()}, with:")
    for name, file in choices.files(options.folder).items():
        yours = "  (yours)" if file in (choices.lessons or []) else ""
        lacks = f"  cannot run: it needs {in_words(lacking[name])}" if name in lacking else ""
        print(f"  {name}{yours}{lacks}")
    if gone := sorted(before - published(options.folder)):
        print(f"No longer on the site: {', '.join(gone)}. Students keep their own copies.")
    if lacking:
        print("Those that cannot run say so at their top. Pyodide's full distribution has more libraries, scipy and")
        print("scikit-learn among them: unpack it, and name its folder with --pyodide.")
