"""Putting a site in its folder, in place of an older one, and harming nothing else."""

from __future__ import annotations

import json
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from cardkit.errors import BadInput
from cardkit.i18n import Messages
from cardkit_widgets.site.bundle import write

_ = Messages(__file__)

MARK, FORMAT, STAGE = "cardkit-site.json", "cardkit-site", ".cardkit-build-"


def our_files(folder: Path) -> set[str]:
    """What an earlier build wrote there. A folder that holds anything but a site is refused."""
    if not folder.exists() or (
        folder.is_dir() and all(path.name.startswith(STAGE) for path in folder.iterdir())
    ):
        return set()
    try:
        mark = json.loads((folder / MARK).read_bytes())
        if mark["format"] == FORMAT:
            return {MARK, *map(str, mark["files"])}
    except (OSError, ValueError, LookupError, TypeError):
        pass
    text = _("{path} is not a site that cardkit built, so it is left alone. Name a new folder.")
    raise BadInput(text.format(path=folder))


def replace(folder: Path, files: Mapping[str, bytes]) -> None:
    """Everything is written aside, then moved in. Files that someone has added stay."""
    ours = our_files(folder)
    mark = json.dumps({"format": FORMAT, "files": sorted(files)}, indent=1).encode()
    tops = {name.partition("/")[0] for name in (*ours, *files, MARK)}
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=STAGE, dir=folder) as stage, ExitStack() as undo:
        new, old = Path(stage, "new"), Path(stage, "old")
        write(new, {**files, MARK: mark})
        old.mkdir()
        leaving = [path for path in folder.iterdir() if path.name in tops]
        for path in (inner for top in leaving for inner in top.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.is_file() and name not in ours and name not in files:
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, new / name)
        moves = [(path, old / path.name) for path in leaving]
        for source, target in moves + [(path, folder / path.name) for path in new.iterdir()]:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()
