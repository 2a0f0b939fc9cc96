"""How a widget keeps up with what other processes write to the store."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import Any


def every(seconds: float, step: Callable[[], object], widget: Any) -> None:
    """Call `step` in a thread until the widget closes. Unlike a timer, this repaints nothing."""

    def loop() -> None:
        while widget.comm:
            step()
            time.sleep(seconds)

    threading.Thread(target=loop, daemon=True).start()
