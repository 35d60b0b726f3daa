"""Who may read the dashboard, and what its pages may load."""

import asyncio
import secrets
from urllib.parse import parse_qs, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from .owner import is_own

_HEADERS = {
    # The browser itself then refuses any outside host, whatever a page or a message holds.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_LONGEST_FORM = 4096
_SECONDS_PER_WRONG_GUESS = 1
_SIGN_IN = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Sign in · Letterbook</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<form method="post" style="font: 16px system-ui; display: grid; gap: .7em; width: 18em; margin: 20vh auto">
<h1 style="font: 600 1.8em Georgia, serif; margin: 0">Letterbook</h1><label for="password">{}</label>
<input id="password" name="password" type="password" autofocus style="font: inherit; padding: .4em">
<button style="font: inherit; padding: .4em">Sign in</button></form></html>"""


class Gate:
    """In front of every request, downloads and the WebSocket included.

    Without a chosen password, it admits the user who runs it, and asks anyone else for one that it makes up.
    """

    def __init__(self, app: ASGIApp, host: str, password: str | None) -> None:
        self._app, self._admits_owner = app, not password
        self.password = password or secrets.token_hex(8)
        self._own_names = {host, "localhost", "127.0.0.1", "::1"}
        # Browsers share cookies between ports, so each server names its own.
        self._cookie, self._token = f"letterbook-{secrets.token_hex(4)}", secrets.token_urlsafe()
        self._guessing = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app if scope["type"] == "lifespan" else await self._answer(scope, receive)
        await _with_headers(answer, _HEADERS)(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive) -> ASGIApp:
        connection = HTTPConnection(scope)
        foreign = self._is_foreign(connection)
        if not foreign and _same(connection.cookies.get(self._cookie, ""), self._token):
            return self._app
        if not foreign and self._admits_owner and await asyncio.to_thread(is_own, scope["client"], scope["server"]):
            return self._remembering(self._app)
        if scope["type"] == "websocket":
            return WebSocketClose()
        if foreign:
            return PlainTextResponse("Open the dashboard at the address that Letterbook printed.", 403)
        return await self._sign_in(Request(scope, receive))

    def _is_foreign(self, connection: HTTPConnection) -> bool:
        """Another site's page shows itself in Origin, or in Host if it has pointed its own name at this machine."""
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        try:
            known = not self._admits_owner or urlsplit(f"//{host}").hostname in self._own_names
            return not known or origin is not None and urlsplit(origin).netloc != host
        except ValueError:
            return True

    async def _sign_in(self, request: Request) -> ASGIApp:
        if request.method != "POST" or int(request.headers.get("content-length", _LONGEST_FORM)) >= _LONGEST_FORM:
            label = "The password that Letterbook printed as it started" if self._admits_owner else "Password"
            return HTMLResponse(_SIGN_IN.format(label), 401)
        typed = parse_qs((await request.body()).decode(errors="replace")).get("password", [""])[0]
        async with self._guessing:
            if not _same(typed, self.password):
                await asyncio.sleep(_SECONDS_PER_WRONG_GUESS)
                return HTMLResponse(_SIGN_IN.format("That is not the password. Try again"), 401)
        page = f"./{request.url.path.rpartition('/')[2]}?{request.url.query}".rstrip("?")
        return self._remembering(RedirectResponse(page, 303))

    def _remembering(self, app: ASGIApp) -> ASGIApp:
        return _with_headers(app, {"Set-Cookie": f"{self._cookie}={self._token}; HttpOnly; Path=/; SameSite=lax"})


def _with_headers(app: ASGIApp, headers: dict[str, str]) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in headers.items():
                    MutableHeaders(scope=message).append(name, value)
            await send(message)

        await app(scope, receive, send_with_headers)

    return answer


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))
