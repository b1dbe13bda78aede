"""Keep out other web sites, other users and large requests, before any of a request's body is read."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .. import sources
from .lessons.key import Key
from .lessons.routes import PREFIX
from .schema import MAX_BYTES
from .wording import worded

LANGUAGE = "page-language"  # the header with which the page asks for refusals in plain words
# A Word file can hold photos, and a lesson its undo.
_ROOMY = ("/api/open", "/api/listen", f"{PREFIX}/save")
# Any other name may be a web site's own, pointed at this machine.
_LOCAL = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def refusal(scope: Scope, status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": worded(message, Headers(scope=scope).get(LANGUAGE))}, status)


class Guard:
    def __init__(self, app: ASGIApp, key: Key) -> None:
        self.app, self.key = app, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        fault = _fault(scope, self.key) if scope["type"] == "http" else None
        await (refusal(scope, *fault) if fault else self.app)(scope, receive, send_with_headers)


def _fault(scope: Scope, key: Key) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "").lower()
    if not _LOCAL.fullmatch(host):
        return 403, "Open this page at 127.0.0.1 or localhost."
    # A link from elsewhere may open the page. Programs other than browsers send neither header.
    is_link = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
    is_own = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    if headers.get("origin", f"http://{host}") != f"http://{host}" or not (is_own or is_link):
        return 403, "Requests from other web sites are refused."
    # Not startswith: the app may be mounted under another path.
    if PREFIX in scope["path"] and not key.opens(headers.get("authorization", "").removeprefix("Bearer ")):
        return 401, "Lessons need the key in the address that `spacy-chant serve` prints."
    if "transfer-encoding" in headers:
        return 411, "Send the request whole, with a Content-Length header."
    limit = sources.MAX_BYTES if scope["path"] in _ROOMY else MAX_BYTES
    if int(headers.get("content-length", 0)) > limit:
        return 413, f"This is larger than the limit of {limit // 10**6} MB. Use a shorter part."
    return None
