"""Who can reach the dashboard."""

import os
import re
import socket
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from browser import dashboard

from letterbook.common.errors import LetterbookError
from letterbook.dashboard import owner
from letterbook.dashboard.server import check_address

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}


def ask(address, path="/", body=None, **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=120)
    connection.request("POST" if body else "GET", path, body, headers)
    response = connection.getresponse()
    connection.close()
    return response


@contextmanager
def another_user():
    os.seteuid(65534)
    try:
        yield
    finally:
        os.seteuid(0)


def test_a_port_in_use_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(LetterbookError, match="is in use"):
        check_address("127.0.0.1", taken.getsockname()[1])


def test_other_addresses_need_a_password(monkeypatch):
    monkeypatch.delenv("LETTERBOOK_PASSWORD", raising=False)
    with pytest.raises(LetterbookError, match="LETTERBOOK_PASSWORD"):
        check_address("0.0.0.0", None)


def test_another_sites_page_is_refused(tmp_path):
    with dashboard(tmp_path) as address:
        assert "default-src 'self'" in ask(address).headers["Content-Security-Policy"]
        assert ask(address, "/_stcore/stream", **UPGRADE, Origin=address.rstrip("/")).status == 101
        for foreign in ({"Host": "other.example"}, {"Origin": "http://other.example"}, {"Origin": "null"}):
            assert ask(address, **foreign).status == 403
            assert ask(address, "/_stcore/stream", **UPGRADE, **foreign).status == 403


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="Only root can act as another user")
def test_another_user_of_the_machine_needs_the_printed_password(tmp_path):
    with (tmp_path / "log").open("w") as log, dashboard(tmp_path, log) as address:
        assert ask(address).status == 200
        password = re.search(r"the password (\w+)", (tmp_path / "log").read_text())[1]
        with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as owners, another_user():
            assert ask(address).status == 401
            assert ask(address, **{"X-Forwarded-For": f"127.0.0.1:{owners.getsockname()[1]}"}).status == 401
            assert ask(address, "/_stcore/stream", **UPGRADE).status == 403
            cookie = ask(address, body=f"password={password}").headers["Set-Cookie"].partition(";")[0]
            assert ask(address, "/_stcore/stream", **UPGRADE, Cookie=cookie).status == 101


@pytest.mark.parametrize("is_own", [owner.is_own, owner._by_process])
def test_ones_own_connection_is_known_while_it_is_open(is_own):
    with socket.create_server(("127.0.0.1", 0)) as server:
        with socket.create_connection(server.getsockname()) as client:
            ends = client.getsockname(), server.getsockname()
            assert is_own(*ends)
            assert not is_own(("127.0.0.2", ends[0][1]), ends[1])
        assert not is_own(*ends)


def test_nothing_is_served_before_signing_in(tmp_path):
    with dashboard(tmp_path, LETTERBOOK_PASSWORD="wëir") as address:
        assert {ask(address, path).status for path in ("/", "/media/mail.csv", "/_stcore/health")} == {401}
        assert ask(address, "/_stcore/stream", **UPGRADE).status == 403
        assert ask(address, body="password=weir").status == 401
        signed = ask(address, "/person?id=1", body="password=w%C3%ABir")
        assert signed.headers["Location"] == "./person?id=1"
        cookie = signed.headers["Set-Cookie"].partition(";")[0]
        assert ask(address, "/_stcore/stream", **UPGRADE, Cookie=cookie).status == 101
        assert ask(address, Cookie=f"{cookie}x").status == 401
