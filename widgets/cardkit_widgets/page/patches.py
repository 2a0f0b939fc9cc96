"""What changed between two frames, so that a repaint sends no more. static/patches.js reads it."""

from __future__ import annotations

import re
from typing import Any

_PIECE = re.compile(r"(?!^)(?=<(?:div|svg|button|li|tr|img)\b)")


def patch(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """The keys that differ. In `html`, a number stands for that piece of the old HTML."""
    changed = {key: value for key, value in new.items() if value != old.get(key)}
    if "html" in changed:
        places = {piece: place for place, piece in enumerate(_PIECE.split(old["html"]))}
        changed["html"] = [places.get(piece, piece) for piece in _PIECE.split(new["html"])]
    return {"order": "patch", "since": old["number"], "changed": changed}
