"""Tables as CSV that a spreadsheet opens rightly with a double click."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence

from cardkit.i18n import current_language

FORMULA = tuple("=+-@＝＋－＠")


class _French(float):
    def __repr__(self) -> str:
        return super().__repr__().replace(".", ",")


def to_csv(head: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """French spreadsheets want semicolons and decimal commas; all want a byte-order mark."""
    french = current_language() == "fr"

    def cell(value: object) -> object:
        if isinstance(value, float) and french:
            return _French(value)
        if isinstance(value, str) and value.lstrip().startswith(FORMULA):
            return "'" + value
        return value

    # Text is always quoted: a spreadsheet that splits at the other separator cannot cut a name.
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if french else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([cell(value) for value in row] for row in [head, *rows])
    return text.getvalue().encode("utf-8-sig")
