"""Run a benchmark's function on another checkout's cardkit, in a process of its own."""

import inspect
import json
import subprocess
import sys
from pathlib import Path

CALL = """
import json, runpy, sys
import cardkit  # The one in the working folder.
root, file, name, args = json.load(sys.stdin)
sys.path.insert(0, root)
print(json.dumps(runpy.run_path(file)[name](*args)))
"""


def in_checkout(checkout, function, *args):
    """The arguments and the result travel as JSON."""
    if not (checkout / "cardkit").is_dir():
        sys.exit(f"{checkout} has no cardkit folder.")
    file = Path(inspect.getfile(function)).resolve()
    call = json.dumps([str(file.parents[2]), str(file), function.__name__, args])
    command = [sys.executable, "-c", CALL]
    return json.loads(subprocess.check_output(command, input=call, cwd=checkout, text=True))
