"""Where the notebooks are, and copying them for someone to edit."""

from __future__ import annotations

import shutil
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks. An editable install uses the checkout's.
NOTEBOOKS = (
    _PACKAGE / "notebooks"
    if (_PACKAGE / "notebooks").is_dir()
    else _PACKAGE.parent.parent / "notebooks"
)


def in_language(notebook: Path, lang: str) -> Path:
    """An English notebook's twin, which is in a folder beside it, or else the notebook itself."""
    twin = notebook.parent / lang / notebook.name
    return twin if twin.is_file() else notebook


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy the notebooks that `folder` lacks. Returns those it has that differ from ours."""
    changed = []
    for source in sorted(NOTEBOOKS.rglob("*.ipynb")):
        if ".ipynb_checkpoints" in source.parts:
            continue
        copy = folder / source.relative_to(NOTEBOOKS)
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        elif copy.read_bytes() != source.read_bytes():
            changed.append(copy)
    return changed
