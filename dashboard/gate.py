"""Who may read the dashboard, and what its pages may load."""

import asyncio
import secrets
from urllib.parse import parse_qs, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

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
    """In front of every request, downloads and the WebSocket included."""

    def __init__(self, app: ASGIApp, host: str, password: str | None) -> None:
        self._app, self._password = app, password
        self._own_names = {host, "localhost", "127.0.0.1", "::1"}
        # Browsers share cookies between ports, so each server names its own.
        self._cookie, self._token = f"letterbook-{secrets.token_hex(4)}", secrets.token_urlsafe()
        self._guessing = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._app if scope["type"] == "lifespan" else await self._answer(scope, receive)
        await answer(scope, receive, send_with_headers)

    async def _answer(self, scope: Scope, receive: Receive) -> ASGIApp:
        connection = HTTPConnection(scope)
        foreign = self._is_foreign(connection)
        if not foreign and (not self._password or _same(connection.cookies.get(self._cookie, ""), self._token)):
            return self._app
        if scope["type"] == "websocket":
            return WebSocketClose()
        if foreign:
            return PlainTextResponse("Open the dashboard at the address that Letterbook printed.", 403)
        return await self._sign_in(Request(scope, receive))

    def _is_foreign(self, connection: HTTPConnection) -> bool:
        """Another site's page shows itself in Origin, or in Host if it has pointed its own name at this machine."""
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        try:
            known = bool(self._password) or urlsplit(f"//{host}").hostname in self._own_names
            return not known or origin is not None and urlsplit(origin).netloc != host
        except ValueError:
            return True

    async def _sign_in(self, request: Request) -> Response:
        if request.method != "POST" or int(request.headers.get("content-length", _LONGEST_FORM)) >= _LONGEST_FORM:
            return HTMLResponse(_SIGN_IN.format("Password"), 401)
        typed = parse_qs((await request.body()).decode(errors="replace")).get("password", [""])[0]
        async with self._guessing:
            if not _same(typed, self._password or ""):
                await asyncio.sleep(_SECONDS_PER_WRONG_GUESS)
                return HTMLResponse(_SIGN_IN.format("That is not the password. Try again"), 401)
        response = RedirectResponse(f"./{request.url.path.rpartition('/')[2]}?{request.url.query}".rstrip("?"), 303)
        response.set_cookie(self._cookie, self._token, httponly=True, samesite="lax")
        return response


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))
