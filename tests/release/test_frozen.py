"""A release's examples and stored files are never edited. Each new release adds a folder."""

import hashlib
from pathlib import Path

import pytest

DIGESTS = {"fd9abea": "dbe66856fd9bb5f0"}


@pytest.mark.parametrize("release", DIGESTS)
def test_a_release_s_folder_is_as_it_was_frozen(release):
    folder = Path(__file__).parent / release
    files = sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == DIGESTS[release]
