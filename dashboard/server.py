"""Serving the dashboard."""

import errno
import ipaddress
import logging
import os
import signal
import socket
import threading
import webbrowser
from pathlib import Path

from ..common.errors import LetterbookError

_USUAL_PORTS = range(8501, 8601)
log = logging.getLogger(__name__)


def check_address(host: str, port: int | None) -> None:
    """Raise now what `serve` would raise after a long build."""
    _listen(host, port).close()


def serve(archive: str | Path, host: str = "127.0.0.1", port: int | None = None, browser: bool = True) -> None:
    """Until interrupted. Without a `port`, the first free one from 8501."""
    import uvicorn

    from .app import application
    from .gate import Gate

    with _listen(host, port) as listener:
        gate = Gate(application(Path(archive).expanduser().resolve()), host, _password())
        name = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        address = f"http://{name}:{listener.getsockname()[1]}"
        log.info("The dashboard is at %s; press Ctrl+C to stop it.", address)
        if not _password():
            log.info("It opens for your account. Other users of this machine need the password %s.", gate.password)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        # Without a password the client's address decides who gets in, so no header may stand in for it.
        proxied = bool(_password())
        settings = uvicorn.Config(gate, log_level="warning", timeout_graceful_shutdown=2, proxy_headers=proxied)
        # Stopped either way, Python exits normally and takes its worker processes with it.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            uvicorn.Server(settings).run([listener])
        except KeyboardInterrupt:
            log.info("Stopped.")


def _password() -> str | None:
    return os.environ.get("LETTERBOOK_PASSWORD") or None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _listen(host: str, port: int | None) -> socket.socket:
    if not _is_loopback(host) and not _password():
        raise LetterbookError(
            f"On {host} other machines could read the mail; set a password in LETTERBOOK_PASSWORD, or leave out --host."
        )
    for candidate in [port] if port else _USUAL_PORTS:
        try:
            return socket.create_server((host, candidate), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise LetterbookError(
                    f"Cannot listen on {host}, port {candidate} ({error.strerror}); choose another --host or --port."
                ) from None
    raise LetterbookError(f"Port {port or _USUAL_PORTS[0]} is in use; choose another with --port.")
