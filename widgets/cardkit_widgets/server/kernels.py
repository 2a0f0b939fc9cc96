"""Each visit gets a kernel. This keeps it small, and ends it when its page has gone."""

from __future__ import annotations

import asyncio
import sys
import time
from collections.abc import Callable
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import ensure_async

TO_CONNECT = 180  # seconds for a first visit to fetch its scripts over a crowded network
TO_RECONNECT = 10  # seconds; a page that is away for longer reloads, and resumes

# A page needs no debugger and no completion, and IPython does without them if they are missing.
# A click passes through several threads, and each waits its turn behind one that counts odds.
_LAUNCH = (
    "import sys; sys.path[:] = filter(None, sys.path); "
    "sys.modules.update(debugpy=None, jedi=None); sys.setswitchinterval(0.0005); "
    "from ipykernel.kernelapp import launch_new_instance; launch_new_instance()"
)


class OwnKernel(KernelSpecManager):
    """Always this Python, which has cardkit, whatever kernels the user has installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        options = ["-f", "{connection_file}", "--HistoryManager.enabled=False", "--log-level=ERROR"]
        argv = [sys.executable, "-c", _LAUNCH, *options]
        return KernelSpec(argv=argv, language="python", display_name="Python 3")


def end_by_killing(kernel: Any) -> None:
    """Whoever shuts this kernel down will kill it. A page has nothing left to save by then.

    Asked politely, ipykernel closes its sockets while its other threads still write to them, and
    prints a ZMQError. The interrupt that Jupyter sends first can print a traceback too.
    """
    shut_down = kernel.shutdown_kernel

    async def kill(now: bool = False, restart: bool = False) -> None:
        if kernel.has_kernel:
            await kernel.provisioner.kill()
        await ensure_async(shut_down(now=True, restart=restart))

    kernel.shutdown_kernel = kill


async def end_when_left(kernels: Any, kernel_id: str, abandoned: Callable[[], bool]) -> None:
    """Shut a kernel down once no browser is connected to it, or about to be."""
    deadline = time.monotonic() + TO_CONNECT
    while kernel_id in kernels:
        if kernels.kernel_model(kernel_id)["connections"]:
            deadline = time.monotonic() + TO_RECONNECT
        elif abandoned() or time.monotonic() > deadline:
            await ensure_async(kernels.shutdown_kernel(kernel_id))
            return
        await asyncio.sleep(1)
