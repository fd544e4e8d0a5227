"""What serving needs of this machine: a port, an address that phones can find, and enough open files."""

import errno
import socket
import sys
from ipaddress import ip_address

import psutil

from ambushlab.formats.sharing import USUAL_PORT

USUAL_PORTS = range(USUAL_PORT, USUAL_PORT + 50)
_FILES_A_SEAT, _FILES_BESIDES = 24, 64  # a kernel's sockets, and a browser's six connections
# Over TCP a kernel's ports are chosen before it starts, and in a crowd a connection can take one first.
# Socket files have no such race. Windows has none, and macOS's own folder is too long a path for them.
TRANSPORT, SOCKET_FOLDER = ("tcp", None) if sys.platform == "win32" else ("ipc", "/tmp")


def listen(host: str, port: int | None) -> socket.socket:
    if port is not None and not 1 <= port <= 65535:
        raise OSError(f"{port} is not a port. Choose one from 1024 to 65535.")
    if not host:  # which would mean every network
        raise OSError("The host is empty. Give an address of this machine, or 0.0.0.0 for all of them.")
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            family, *_, address = socket.getaddrinfo(host, candidate, type=socket.SOCK_STREAM)[0]
            return socket.create_server(address, family=family)
        except PermissionError:
            raise OSError(f"Port {candidate} is not open to this user. Choose another with --port.") from None
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise OSError(
                    f"Cannot listen on {host!r}. Give an address of this machine, or 0.0.0.0 for all of them."
                ) from error
    raise OSError(f"Port {candidate} is already in use. Choose another with --port.")


def addresses(host: str, port: int) -> list[str]:
    """Where visitors find a server that listens there. They are numbers: a phone cannot look up a name."""
    hosts = [host]
    if host == "0.0.0.0":
        hosts = _networks(socket.AF_INET) or ["127.0.0.1"]
    elif host == "::":
        hosts = _networks(socket.AF_INET6) or ["::1"]
    return [f"http://[{each}]:{port}/" if ":" in each else f"http://{each}:{port}/" for each in hosts]


def _networks(family: socket.AddressFamily) -> list[str]:
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ip_address(each.address)
        for name, assigned in psutil.net_if_addrs().items()
        for each in assigned
        if name in working and each.family == family
    ]
    reachable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(reachable, key=lambda each: not each.startswith("192.168."))  # most likely the Wi-Fi


def make_room(seats: int) -> int:
    """Raise the limit on open files, which is 256 on macOS. Returns how many of the seats then fit."""
    if sys.platform == "win32":
        return seats
    import resource

    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _FILES_BESIDES + seats * _FILES_A_SEAT
    allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
    if now != resource.RLIM_INFINITY and now < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    return max(1, (allowed - _FILES_BESIDES) // _FILES_A_SEAT)
