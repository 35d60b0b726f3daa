"""Who can reach the dashboard."""

import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from browser import dashboard

from letterbook.common.errors import LetterbookError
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
