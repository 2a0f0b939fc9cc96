import doctest
from pathlib import Path

import pytest

from cardkit.games import GAMES
from cardkit.options import Counts, Flag

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    "page", ["../README.md", "library.md", "records.md", "odds.md", "bots.md", "reading.md"]
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(
        str(DOCS / page), module_relative=False, encoding="utf-8", optionflags=doctest.ELLIPSIS
    )
    assert tried and not failed


@pytest.mark.parametrize("rules", GAMES.values())
def test_the_reference_lists_every_option_and_verb(rules):
    page = (DOCS / "library.md").read_text(encoding="utf-8")
    for name, option in rules.house_rules.items():
        if isinstance(option, Flag):
            cells = f"{option.default} | True, False"
        elif isinstance(option, Counts):
            default = ", ".join(f"{code} {count}" for code, count in option.default.items())
            cells = f"{default} | 0 to {option.high}"
        else:
            cells = f"{option.default} | {option.low} to {option.high}"
        assert f"| `{rules.name}` | `{name}` | {cells} |" in page
    verbs = [name.removeprefix("play_") for name in dir(rules) if name.startswith("play_")]
    assert [verb for verb in verbs if f"`{verb}" not in page] == []
