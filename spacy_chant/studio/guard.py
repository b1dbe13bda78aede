"""Keep other web sites out, and large requests too, before any of a request's body is read."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .. import sources
from .schema import MAX_BYTES

# Any other name may be a web site's own, pointed at this machine.
_LOCAL = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": message}, status)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refused = _check(scope) if scope["type"] == "http" else None
        await (refused or self.app)(scope, receive, send_with_headers)


def _check(scope: Scope) -> JSONResponse | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "").lower()
    if not _LOCAL.fullmatch(host):
        return refusal(403, "Open this page at 127.0.0.1 or localhost.")
    # A link from elsewhere may open the page. Programs other than browsers send neither header.
    is_link = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
    is_own = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    if headers.get("origin", f"http://{host}") != f"http://{host}" or not (is_own or is_link):
        return refusal(403, "Requests from other web sites are refused.")
    if "transfer-encoding" in headers:
        return refusal(411, "Send the request whole, with a Content-Length header.")
    limit = sources.MAX_BYTES if scope["path"] == "/api/open" else MAX_BYTES  # a Word file can hold photos
    if int(headers.get("content-length", 0)) > limit:
        return refusal(413, f"This is larger than the limit of {limit // 10**6} MB. Use a shorter part.")
    return None
