"""Where the room listens, and where guests find it. Nothing here sends a packet."""

from __future__ import annotations

import ipaddress
import os
import re
import socket
import sys
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from ...support import host as python_host
from ...support.arguments import whole_number
from ...support.errors import BadInput, ToucheError
from ...support.messages import Message

EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8642, 8662)
SECONDS_FOR_AN_OLD_PORT = 6
# The adapters of containers, virtual machines and VPNs, which no phone in the room is on.
_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtual|tun|tap|wg|tailscale|zt|vpn", re.I)


class CannotShare(ToucheError, OSError):
    """No guest could reach a room on this computer."""


class Wish(NamedTuple):
    """The arguments of `share`."""

    host: str | None
    port: int | None
    url: str | None

    @staticmethod
    def of(host: object, port: object, url: object) -> Wish:
        if host is not None and not (isinstance(host, str) and host):
            raise BadInput("bad_host", 'host is an address of this computer, as "127.0.0.1", not {host!r}.', host=host)
        if url is not None and not re.fullmatch(r"(?i)https?://[\w.:\[\]-]+(/[^\s?#]*)?", str(url)[:300]):
            raise BadInput(
                "bad_url", 'url is the address that guests use, as "https://example.org/room/", not {url!r}.', url=url
            )
        number = None if port is None else whole_number("port", port, 0, 65535)
        address = None if url is None else str(url).rstrip("/") + "/"
        direct = re.fullmatch(r"http://([0-9.]+):([0-9]+)/", address or "")
        if direct and host is None and number in (None, int(direct[2])) and direct[1] in own_addresses():
            return Wish.of(direct[1], int(direct[2]), None)  # That is this computer itself, with no proxy in between.
        return Wish(host, number or None, address)


class Place(NamedTuple):
    """Where guests find the room, what else they could try, and what the teacher should know."""

    base: str
    others: list[str]
    warning: Message | None

    @property
    def origin(self) -> str:
        """As a browser writes it."""
        parts = urlsplit(self.base.lower())
        return f"{parts.scheme}://{parts.netloc.removesuffix(':443' if parts.scheme == 'https' else ':80')}"


def check_host(wish: Wish) -> None:
    """Refuse at once where it is known that no phone can reach this Python."""
    if python_host.IN_BROWSER:
        raise CannotShare(
            "share_in_browser",
            "Here Python runs inside your browser, where no phone can reach it. "
            "To invite a class, install touche-widget on your own computer.",
        )
    is_remote = "google.colab" in sys.modules or "JUPYTERHUB_USER" in os.environ
    if is_remote and wish.url is None and wish.host is None:
        raise CannotShare(
            "share_on_server",
            "This notebook runs on a server (Colab or a hub), whose ports phones cannot reach. Run it on your own "
            'computer, or give the address of a proxy or a tunnel: share(port=8642, url="https://…").',
        )


def listen(wish: Wish, old_port: int | None) -> socket.socket:
    """A socket that listens. Phones look for the room at `old_port`, which a kernel that is ending may still hold."""
    host = wish.host or (LOOPBACK if wish.url else EVERYWHERE)
    ports = [wish.port] if wish.port else [old_port or USUAL_PORTS[0], *USUAL_PORTS, 0]
    deadline = time.monotonic() + (SECONDS_FOR_AN_OLD_PORT if ports[0] == old_port else 0)
    while True:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            return socket.create_server((host, ports[0]), family=family, backlog=512)
        except OSError as error:
            if time.monotonic() < deadline:
                time.sleep(0.2)
            elif len(ports) > 1:
                ports.pop(0)
            else:
                raise CannotShare(
                    "cannot_listen",
                    "The room cannot open at {host}, port {port}: {reason}. Choose another host= or port=.",
                    host=host,
                    port=wish.port or USUAL_PORTS[0],
                    reason=str(error.strerror).partition(" (while")[0],
                ) from None


def place_of(listener: socket.socket, wish: Wish) -> Place:
    if wish.url:
        return Place(wish.url, [], None)
    host, port = listener.getsockname()[:2]
    hosts = (own_addresses() or [LOOPBACK]) if ipaddress.ip_address(host).is_unspecified else [host]
    base, *others = [f"http://[{each}]:{port}/" if ":" in each else f"http://{each}:{port}/" for each in hosts]
    warning = None
    if ipaddress.ip_address(hosts[0]).is_loopback:
        warning = Message(
            "share_only_here",
            "Only this computer can reach this address. For phones, close the room, join their network, "
            "and share without host=.",
        )
    elif Path("/.dockerenv").exists() or Path("/run/.containerenv").exists() or "WSL_DISTRO_NAME" in os.environ:
        warning = Message(
            "share_in_container",
            "Python runs in a container or in WSL, where phones may not reach it. Then forward port {port}, "
            'and give the address: share(host="0.0.0.0", port={port}, url="http://…").',
            port=port,
        )
    return Place(base, others, warning)


def own_addresses() -> list[str]:
    """This computer's addresses, the one that a phone is most likely to reach first."""
    import psutil  # type: ignore[import-untyped,unused-ignore]

    is_up = {name: stats.isup for name, stats in psutil.net_if_stats().items()}
    found = [
        (name, ipaddress.ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and is_up.get(name, True)
    ]
    found.sort(key=lambda pair: (bool(_VIRTUAL.search(pair[0])), not pair[0].lower().startswith(("wl", "wi"))))
    return [str(address) for _, address in found if not address.is_loopback and not address.is_link_local]
