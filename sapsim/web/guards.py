"""Whom the server answers, and what a browser may do with the answers."""

import re

from flask import Response, abort, request

from sapsim.formats.calculator_state import MAX_BYTES

MAX_BODY_BYTES = MAX_BYTES  # the largest question is a battle exported from SAP-Calculator
MAX_REPLAY_BYTES = 10_000_000  # but for one that holds a replay; a long game takes a tenth
MAX_HEADER_BYTES = 32_000  # with the address

# Any port will do, since a tunnel may change it. A name that merely resolves to loopback will not.
_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_NO_MORE = "img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_OWN_POLICY = f"default-src 'self'; {_NO_MORE}"
# A report carries its own scripts and styles, and may ask the server for nothing.
REPORT_POLICY = (
    f"default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; {_NO_MORE}"
)


def refuse_strangers() -> None:
    """Another site may link to a page, but may neither put a question nor embed a file."""
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    if not _LOCAL_HOST.fullmatch(host):
        abort(403, "This server answers only to 127.0.0.1 and localhost.")
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    followed = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if origin not in (None, f"http://{host}") or (foreign and not followed):
        abort(403, "This server answers only its own page.")


def restrict(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _OWN_POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
