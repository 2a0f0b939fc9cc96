"""Follow a page's repaints as a browser does."""

import re


def patched(frame, order):
    assert order["since"] == frame["number"]
    old = re.findall(r"(?s)<.*?(?=<(?:div|svg|button|li|tr|img)\b|$)", frame["html"])
    pieces = order["changed"].get("html", [frame["html"]])
    html = "".join(old[piece] if isinstance(piece, int) else piece for piece in pieces)
    return {**frame, **order["changed"], "html": html}
