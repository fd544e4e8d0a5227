"""What serving needs of this machine: a port, an address that phones can find, and enough open files."""

import errno
import socket
import sys
from ipaddress import ip_address

import psutil

from ambushlab.formats.sharing import USUAL_PORT

USUAL_PORTS = range(USUAL_PORT, USUAL_PORT + 50)
_FILES_PER_SEAT = 24  # a kernel's sockets, and a browser's six connections
_FILES_FOR_SERVER = 64

# Over TCP a kernel's ports are chosen before it starts, and in a crowd a connection can take one first.
# Socket files have no such race. Windows has none, and macOS's own folder is too long a path for them.
TRANSPORT = "tcp" if sys.platform == "win32" else "ipc"
SOCKET_FOLDER = None if sys.platform == "win32" else "/tmp"


def listen(host: str, port: int | None) -> socket.socket:
    """Listen on the port, or else on the first usual one that is free. Raises OSError for the user."""
    if port is not None and not 1 <= port <= 65535:
        raise OSError(f"{port} is not a port. Choose one from 1024 to 65535.")
    if not host:  # which would mean every network
        raise OSError("The host is empty. Give an address of this machine, or 0.0.0.0 for all of them.")
    candidates = USUAL_PORTS if port is None else [port]
    for candidate in candidates:
        try:
            family, *_, address = socket.getaddrinfo(host, candidate, type=socket.SOCK_STREAM)[0]
            return socket.create_server(address, family=family)
        except PermissionError:
            raise OSError(f"Port {candidate} is not open to this user. Choose another with --port.") from None
        except (OSError, UnicodeError) as error:
            is_taken = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
            if not is_taken:
                raise OSError(
                    f"Cannot listen on {host!r}. Give an address of this machine, or 0.0.0.0 for all of them."
                ) from error
    raise OSError(f"Port {candidate} is already in use. Choose another with --port.")


def addresses(host: str, port: int) -> list[str]:
    """Where visitors find a server that listens there. They are numbers: a phone cannot look up a name."""
    hosts = [host]
    if host == "0.0.0.0":
        hosts = _own_addresses(socket.AF_INET) or ["127.0.0.1"]
    elif host == "::":
        hosts = _own_addresses(socket.AF_INET6) or ["::1"]
    return [_url(each, port) for each in hosts]


def _url(host: str, port: int) -> str:
    if ":" in host:  # IPv6
        return f"http://[{host}]:{port}/"
    return f"http://{host}:{port}/"


def _own_addresses(family: socket.AddressFamily) -> list[str]:
    """This machine's addresses that another can reach. The one most likely to be the Wi-Fi comes first."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    reachable = []
    for interface, assigned in psutil.net_if_addrs().items():
        if interface not in working:
            continue
        for entry in assigned:
            if entry.family != family:
                continue
            address = ip_address(entry.address)
            if not (address.is_loopback or address.is_link_local):
                reachable.append(str(address))
    return sorted(reachable, key=lambda each: not each.startswith("192.168."))


def make_room(seats: int) -> int:
    """Raise the limit on open files, which is 256 on macOS. Returns how many of the seats then fit."""
    if sys.platform == "win32":
        return seats
    import resource

    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _FILES_FOR_SERVER + seats * _FILES_PER_SEAT
    allowed = wanted if hard_limit == resource.RLIM_INFINITY else min(wanted, hard_limit)
    if soft_limit != resource.RLIM_INFINITY and soft_limit < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard_limit))
    return max(1, (allowed - _FILES_FOR_SERVER) // _FILES_PER_SEAT)
