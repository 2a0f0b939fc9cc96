"""Results from real cards: reading a teacher's table, however it was saved, and keeping it."""

from __future__ import annotations

import csv
import io
import json
import re
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from cardkit.errors import BadInput, quoted
from cardkit.i18n import LANGUAGES, Messages, language
from cardkit_widgets.classroom import roster, work
from cardkit_widgets.classroom.results import trial_of
from cardkit_widgets.classroom.store import Store
from cardkit_widgets.sheets import to_csv

_ = Messages(__file__)

MAX_BYTES, MAX_COUNT, MAX_NAME, MAX_TITLE_ROWS = 200_000, 100_000, 40, 20
# A table may come from a colleague who works in the other language, so both are always read.
NAME, TRIALS, HITS, FREQUENCY = ":name", ":trials", ":hits", ":frequency"
HEADINGS = {
    NAME: "name nickname learner pupil student group team nom prenom pseudo eleve groupe equipe",
    TRIALS: "trials deals hands total essais donnes mains tirages",
    HITS: "successes hits succes reussites",
    FREQUENCY: "frequency frequence",
}


class Row(NamedTuple):
    name: str
    tally: dict[str, int]


def template(activity: str) -> bytes:
    return to_csv([_("name"), *trial_of(activity).outcomes.values()], [])


def read(data: bytes | str, activity: str) -> list[Row]:
    """Every row of a table, or `BadInput` with the first row that is in doubt."""
    if len(data) > MAX_BYTES:
        raise BadInput(_("This table is too large. The limit is {n} kB.", n=MAX_BYTES // 1000))
    reader = _Reader(activity)
    columns, records = reader.find_header(_decoded(data))
    rows: list[Row] = []
    names: set[str] = set()
    for number, cells in records:
        try:
            row = reader.row(columns, cells) if any(cells) else None
            if row and _word(row.name) in ("total", "totals", "totaux", "sum", "somme"):
                if Counter(row.tally) != sum((Counter(row.tally) for row in rows), Counter()):
                    raise BadInput(_("This total is not the sum of the rows above it."))
            elif row and row.name and roster.folded(row.name) in names:
                raise BadInput(_("{name} comes twice. Rename one.", name=quoted(row.name)))
            elif row:
                rows.append(row)
                names.add(roster.folded(row.name))
            if len(rows) > work.MAX_ROWS:
                raise BadInput(_("A class holds at most {n} sets of results.", n=work.MAX_ROWS))
        except BadInput as error:
            raise BadInput(_("Row {n}: {why} Nothing was added.", n=number, why=error)) from None
    if not rows:
        raise BadInput(_("This table has no results under its header."))
    return rows


def typed(form: dict[str, object], activity: str) -> Row:
    """A form with a name, and a count for each outcome."""
    outcomes = list(trial_of(activity).outcomes)
    cells = [str(form.get(key) or "").strip() for key in [NAME, *outcomes]]
    row = _Reader(activity).row([NAME, *outcomes], cells)
    if not row:
        raise BadInput(_("Type at least one count."))
    return row


def keep(store: Store, class_id: int, activity: str, rows: list[Row], batch: str = "") -> int:
    """Returns how many rows are new. A row is known by its name, or by its place in `batch`."""
    batch = batch or roster.digest(repr(rows))
    where = {"class_id": class_id, "activity": activity}
    with store.transaction():
        sql = "SELECT key, tally FROM counts WHERE class_id = ? AND activity = ?"
        kept = {key: json.loads(tally) for key, tally in store.rows(sql, class_id, activity)}
        before = len(kept)
        for index, (name, tally) in enumerate(rows):
            key = roster.folded(name) or f"{batch} {index}"
            if key not in kept:
                store.insert("counts", **where, key=key, nickname=name, tally=json.dumps(tally))
            if kept.setdefault(key, tally) != tally:
                text = _(
                    "The row {name} is already there, with other numbers. Remove the old one, or "
                    "rename the new one. Nothing was added."
                )
                raise BadInput(text.format(name=quoted(name)))
        if len(kept) > work.MAX_ROWS:
            raise BadInput(_("A class holds at most {n} sets of results.", n=work.MAX_ROWS))
    return len(kept) - before


def _word(text: str) -> str:
    """A heading without its case, accents, spaces and punctuation. Signs are kept."""
    return re.sub(r"[^\w+<>-]|_", "", roster.folded(text).replace("−", "-"))


def _decoded(data: bytes | str) -> str:
    if isinstance(data, bytes):
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise BadInput(_("This is a workbook. Save it as CSV, or copy and paste its cells."))
        try:
            wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
            return _decoded(data.decode("utf-16" if wide else "utf-8"))
        except UnicodeDecodeError:
            return _decoded(data.decode("cp1252", errors="replace"))
    return data.lstrip("\ufeff").rstrip("\x1a\0")


class _Reader:
    def __init__(self, activity: str) -> None:
        self.trial = trial_of(activity)
        scores = self.trial.measures[0].scores
        # Trials and successes say everything only where there are two outcomes.
        two = len(self.trial.outcomes) == 2 and sorted(scores.values()) == [0, 1]
        self.miss_and_hit = sorted(scores, key=scores.__getitem__) if two else None
        roles = HEADINGS if two else (NAME, TRIALS)
        self.headings = {word: role for role in roles for word in HEADINGS[role].split()}
        self.headings |= {_word(key): key for key in self.trial.outcomes}
        for lang in LANGUAGES:
            with language(lang):
                labels = trial_of(activity).outcomes.items()
            self.headings |= {_word(label): key for key, label in labels}

    def find_header(self, text: str) -> tuple[list[str], list[tuple[int, list[str]]]]:
        """The first row that names a column of results, with the separator that names the most."""
        found = []
        for separator in "\t;,":
            lines = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
            try:
                records = [(n, [cell.strip() for cell in row]) for n, row in enumerate(lines, 1)]
            except csv.Error:
                continue
            filled = [record for record in records if any(record[1])]
            for number, cells in filled[:MAX_TITLE_ROWS]:
                roles = [self.headings.get(_word(cell), "") for cell in cells]
                results = set(roles) - {"", NAME, TRIALS}
                wordy = sum(not _word(cell).lstrip("+-").isdecimal() for cell in cells if cell)
                if results:
                    rank = wordy > 0, len(set(roles) - {""}), -number
                    found.append((rank, roles, cells, number, records[number:]))
                    if sum(map(bool, roles)) > 1:
                        break
        if not found:
            raise BadInput(f"{_('No row of this table is a header.')} {self._expected()}")
        _rank, roles, cells, number, records = max(found, key=lambda candidate: candidate[0])
        for role, cell in zip(roles, cells, strict=True):
            if cell and (not role or roles.count(role) > 1):
                why = _("The column {name} is unknown or comes twice.", name=quoted(cell))
                why = f"{why} {self._expected()}"
                raise BadInput(_("Row {n}: {why} Nothing was added.", n=number, why=why))
        if not cells[0] and NAME not in roles:
            roles[0] = NAME
        return roles, records

    def _expected(self) -> str:
        names = ", ".join(map(quoted, [_("name"), *self.trial.outcomes.values()][:8]))
        return _("The columns are {names}, as in the empty table.", names=names)

    def row(self, columns: list[str], cells: list[str]) -> Row | None:
        """None for a name with no results."""
        named = [index for index, column in enumerate(columns) if column]
        if len(cells) <= named[-1] or any(c for i, c in enumerate(cells) if i not in named):
            raise BadInput(_("Its cells do not match the header’s. Is a comma out of place?"))
        given = {columns[index]: cells[index] for index in named if cells[index]}
        name = roster.tidy(given.pop(NAME), MAX_NAME) if NAME in given else ""
        if not given:
            return None
        trials = _count(given.pop(TRIALS)) if TRIALS in given else None
        frequency, tally = given.pop(FREQUENCY, None), {k: _count(v) for k, v in given.items()}
        if self.miss_and_hit:
            miss, hit = self.miss_and_hit
            if HITS in tally and tally.setdefault(hit, tally[HITS]) != tally.pop(HITS):
                raise BadInput(_("Its numbers do not agree with each other."))
            if trials is None and (frequency or not {miss, hit} <= set(columns)):
                if len(tally) < 2:
                    raise BadInput(_("The number of trials is missing."))
                trials = sum(tally.values())
            if trials is not None and len(tally) == 1:
                tally[miss if hit in tally else hit] = trials - sum(tally.values())
            if frequency and trials:
                fits = _hits(frequency, trials)
                if not tally and len(fits) == 1:
                    tally = {hit: fits[0], miss: trials - fits[0]}
                elif tally.get(hit) not in fits:
                    text = _(
                        "The frequency {value} does not tell how many of {n} trials succeeded."
                    )
                    raise BadInput(text.format(value=quoted(frequency), n=trials))
        if trials is not None and (trials != sum(tally.values()) or min([0, *tally.values()]) < 0):
            raise BadInput(_("Its numbers do not agree with each other."))
        tally = {key: tally[key] for key in self.trial.outcomes if tally.get(key)}
        return Row(name, tally) if tally else None


def _count(text: str) -> int:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        raise BadInput(
            _(
                "{value} could be thousands or a decimal. Write it in digits only.",
                value=quoted(text),
            )
        )
    found = re.fullmatch(r"\+?([0-9]{1,6}|[0-9]{1,3}\s[0-9]{3})([.,]0*)?", text)
    if not found or int("".join(found[1].split())) > MAX_COUNT:
        problem = _("{value} is not a count. Write a whole number from 0 to {n}.")
        raise BadInput(problem.format(value=quoted(text), n=MAX_COUNT))
    return int("".join(found[1].split()))


def _hits(text: str, trials: int) -> range:
    """The numbers of successes that round to this frequency."""
    found = re.fullmatch(r"([0-9]{0,3})(?:[.,]([0-9]{1,20}))?\s*(%?)", text)
    if not found or not (found[1] or found[2]):
        return range(0)
    step = Fraction(1, 10 ** len(found[2] or "") * (100 if found[3] else 1))
    hits = int(found[1] + (found[2] or "")) * step * trials
    if hits.denominator == 1:
        return range(int(hits), min(int(hits), trials) + 1)
    slack = max(step / 2, Fraction(1, 10**9)) * trials
    return range(max(0, -((slack - hits) // 1)), min(trials, (hits + slack) // 1) + 1)
