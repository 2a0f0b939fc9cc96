"""Binary messages in both of Jupyter's protocols, and the end of a kernel."""

import json
import struct
import uuid

import psutil
import pytest
import websocket

from tests.browser import driver
from tests.classroom import client

V1 = "v1.kernel.websocket.jupyter.org"
ECHO = """
from cardkit_widgets.screen import Screen, action

class Echo(Screen):
    @action
    def save(self):
        self.download("a.txt", "the saved game")

    @action
    def take(self, files):
        self.download("b.txt", files[0].data.upper())

Echo()
"""
# Like a page's timers, but never at rest. The ZMQError is a matter of luck, so the kernel also says
# if it reaches the exit handlers, which close its sockets.
RESTLESS = """
import atexit, os, threading, time, ipywidgets
atexit.register(os.write, 2, b"closing the sockets")

def repaint(label, clock):
    while True:
        label.value = str(clock.monotonic())
        clock.sleep(0.0001)

threading.Thread(target=repaint, args=[ipywidgets.Label(), time], daemon=True).start()
"""

pytestmark = pytest.mark.xdist_group("sockets")


@pytest.fixture(scope="module", params=["alone", "class"])
def visitor(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sockets")
    driver.write_notebook(folder / "echo.ipynb", ECHO)
    driver.write_notebook(folder / "restless.ipynb", RESTLESS)
    serve = client.serve if request.param == "class" else driver.serve
    with serve(folder, "--lessons", folder) as served:
        if hasattr(psutil, "RLIMIT_AS"):  # a fault here would take all the machine's memory
            process = psutil.Process(served.process.pid)
            process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + 2**31,) * 2)
        visitor = client.Visitor(served.url)
        visitor.served = served
        if request.param == "class":
            visitor.get(served.link)
        yield visitor
    assert "Traceback" not in served.output, served.output


def test_files_go_both_ways_in_the_older_protocol(visitor):
    page = visitor.open("/lesson/echo")
    page.act("save")
    page.wait(lambda: any("the saved game" in message for message in page.heard))

    action = {"id": "1", "do": "take", "value": None, "files": [{"name": "a", "size": 5}]}
    message = {
        "header": {"msg_id": "1", "msg_type": "comm_msg", "session": "", "version": "5.3"},
        "parent_header": {},
        "metadata": {},
        "channel": "shell",
        "content": {"comm_id": page.screen, "data": {"method": "custom", "content": action}},
    }
    text = json.dumps(message).encode()
    page.socket.send_binary(struct.pack("!3I", 2, 12, 12 + len(text)) + text + b"miaou")
    page.wait(lambda: any("MIAOU" in message for message in page.heard))
    page.close()


@pytest.mark.parametrize("protocols", [None, [V1]])
def test_a_message_that_miscounts_its_parts_closes_its_own_socket(visitor, protocols):
    kernel = visitor.start("/lesson/echo")
    socket = websocket.create_connection(
        f"ws{visitor.url[4:]}/api/kernels/{kernel}/channels?session_id={uuid.uuid4()}",
        driver.PATIENCE,
        cookie="; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items()),
        subprotocols=protocols,
        http_no_proxy=["127.0.0.1", "localhost"],
    )
    socket.send_binary(b"\x7f" * 16)
    while (frame := socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    socket.shutdown()
    assert frame.data[:2] == struct.pack("!H", 1007)
    assert visitor.get(f"/api/kernels/{kernel}").ok


def test_a_kernel_that_is_still_repainting_ends_in_silence(visitor):
    before = set(visitor.served.kernels())
    kernel = visitor.start("/lesson/restless")
    (process,) = set(visitor.served.kernels()) - before
    visitor.served.new_output()
    assert visitor.ask("POST", f"/voila/api/shutdown/{kernel}").status_code == 204
    assert not process.is_running()
    assert visitor.served.new_output() == ""
