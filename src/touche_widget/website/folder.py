"""The folder that a site goes into. It lists what we wrote there, and nothing else is ever replaced or removed."""

from __future__ import annotations

import hashlib
import shutil
from pathlib import Path

from ..support.errors import BadInput
from ..support.files import write_atomically

RECEIPT = "touche-site.sha256"
HARMLESS = (".git", ".DS_Store")


def is_site(folder: Path) -> bool:
    return (folder / RECEIPT).is_file()


def published(folder: Path) -> set[str]:
    """The files that a site gives to students."""
    return set(_listing(folder / "files"))


def check_is_free(folder: Path) -> None:
    """Refuse a folder that has things in it, unless it is a site of ours."""
    if folder.exists() and not is_site(folder) and any(file.name not in HARMLESS for file in folder.iterdir()):
        raise BadInput(
            "site_folder_taken",
            "{folder} is not empty, and `touche site` did not make it. Nothing was changed. Name a new folder.",
            folder=folder,
        )


def publish(built: Path, folder: Path) -> None:
    """Put a site in the place of the one before. Files that someone else has added, such as CNAME, stay."""
    check_is_free(folder)
    new = _listing(built)
    before = (folder / RECEIPT).read_text(encoding="utf-8", errors="replace").splitlines() if is_site(folder) else []
    present = _listing(folder)
    written = {(name, digest) for digest, _, name in (line.partition("  ") for line in before)}
    ours = {name for name, _ in written} | new.keys()
    if edited := sorted(name for name, _ in present.items() - written - new.items() if name in ours):
        raise BadInput(
            "site_file_edited",
            "{file} is not as `touche site` wrote it, and your change would be lost. Nothing was changed. "
            "Move it out of the site, and run this again. To put a notebook of your own in the site, use --add.",
            file=folder / edited[0],
        )
    folder.mkdir(parents=True, exist_ok=True)
    # Until the end the receipt has both sites, so that the next run can finish one that was cut short.
    write_atomically(folder / RECEIPT, "".join(f"{line}\n" for line in before) + _as_text(new))
    for name in new:
        if present.get(name) != new[name]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(built / name, folder / f"{RECEIPT}.part").replace(folder / name)
    for name in (ours & present.keys()) - new.keys():
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            if not any((folder / parent).iterdir()):
                (folder / parent).rmdir()
    write_atomically(folder / RECEIPT, _as_text(new))


def fingerprint(folder: Path) -> str:
    return hashlib.sha256(_as_text(_listing(folder)).encode()).hexdigest()[:12]


def _listing(folder: Path) -> dict[str, str]:
    names = (file.relative_to(folder) for file in sorted(folder.rglob("*")) if file.is_file())
    return {
        name.as_posix(): hashlib.sha256((folder / name).read_bytes()).hexdigest()
        for name in names
        if name.parts[0] not in HARMLESS
    }


def _as_text(listing: dict[str, str]) -> str:
    return "".join(f"{digest}  {name}\n" for name, digest in listing.items())
