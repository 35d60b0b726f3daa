"""Whether a connection within this machine comes from the user who runs the dashboard."""

import ipaddress
import os
from array import array
from pathlib import Path

import psutil

Endpoint = tuple[str, int]
_LINUX_TABLES = Path("/proc/net")


def is_own(client: Endpoint, server: Endpoint) -> bool:
    return _by_socket(client, server) if psutil.LINUX else _by_process(client, server)


def _by_socket(client: Endpoint, server: Endpoint) -> bool:
    """Linux hides the sockets of sshd and of sandboxed browsers from psutil, but lists the user of every socket.

    Root counts too: it can read the archive anyway, and relays for the browser under WSL.
    """
    ends, users = (_as_listed(client), _as_listed(server)), {os.geteuid(), 0}
    for table in _LINUX_TABLES.glob("tcp*"):
        for line in table.read_text("ascii").splitlines()[1:]:
            _, local, remote, _, _, _, _, user, _, inode, *_ = line.split()
            # A socket that has been closed has no inode, and is listed as root's.
            if local.endswith(ends[0]) and remote.endswith(ends[1]) and inode != "0":
                return int(user) in users
    return False


def _as_listed(endpoint: Endpoint) -> str:
    host, port = endpoint
    return "".join(f"{word:08X}" for word in array("I", ipaddress.ip_address(host).packed)) + f":{port:04X}"


def _by_process(client: Endpoint, server: Endpoint) -> bool:
    user = psutil.Process().username()
    return any(
        (connection.laddr, connection.raddr) == (client, server)
        for process in psutil.process_iter(["username"])
        if process.info["username"] == user
        for connection in _connections(process)
    )


def _connections(process: psutil.Process) -> list:
    try:
        return process.net_connections("tcp")
    except psutil.Error:
        return []
