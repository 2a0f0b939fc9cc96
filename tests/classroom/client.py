"""A visitor without a browser: real cookies, real pages and a real kernel socket."""

import json
import re
import threading
import uuid
from contextlib import suppress

import requests
import websocket

from tests.browser import driver
from tests.frames import patched


def serve(folder, *arguments, env=None):
    """`cardkit class` on the loopback address, with the teacher's `link` and the class `code`."""
    flags = "--ip", "127.0.0.1", "--data", folder / "data"
    served = driver.serve(folder, "class", *flags, *arguments, env=env)
    driver.until(lambda: "Ctrl+C" in served.output)
    served.link = re.search(r"\S+/teacher\S+", served.output)[0]
    served.code = re.search(r"/join/(\w+)", served.output)[1]
    return served


class Visitor:
    def __init__(self, url):
        self.url, self.http = url, requests.Session()
        self.http.trust_env = False

    def ask(self, method, route, **options):
        xsrf = self.http.cookies.get("_xsrf")
        headers = {"X-XSRFToken": xsrf, **options.pop("headers", {})}
        address = route if "://" in route else self.url + route
        options = {"allow_redirects": False, "timeout": 3 * driver.PATIENCE, **options}
        return self.http.request(method, address, headers=headers, **options)

    def get(self, route, **options):
        return self.ask("GET", route, **options)

    def join(self, code, nickname):
        self.get(f"/join/{code}")
        return self.ask("POST", f"/join/{code}", data={"nickname": nickname})

    def start(self, route="/"):
        """Load a page, and return its kernel's id."""
        return re.search(r'"kernelId": "([\w-]+)"', self.get(route).text)[1]

    def connect(self, kernel):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies)
        address = f"ws{self.url[4:]}/api/kernels/{kernel}/channels?session_id={uuid.uuid4()}"
        local = {"http_no_proxy": ["127.0.0.1", "localhost"], "skip_utf8_validation": True}
        return websocket.create_connection(address, 3 * driver.PATIENCE, cookie=cookies, **local)

    def open(self, route="/"):
        page = Socket(self, self.start(route))
        page.wait(lambda: page.frame.get("greeted"))
        return page


class Socket:
    """Follows a page's widgets as a browser does. `heard` has every message, as text."""

    def __init__(self, visitor, kernel):
        self.kernel, self.socket = kernel, visitor.connect(kernel)
        self.heard, self.states, self.screen, self.closed = [], {}, None, False
        self._news = threading.Condition()
        threading.Thread(target=self._listen, daemon=True).start()
        control = {"comm_id": uuid.uuid4().hex, "target_name": "jupyter.widget.control"}
        self.send("comm_open", {**control, "data": {}}, version="1.0.0")
        self.send("comm_msg", {**control, "data": {"method": "request_states"}})

    @property
    def frame(self):
        return self.states.get(self.screen, {}).get("_frame") or {}

    @property
    def html(self):
        return self.frame.get("html", "")

    def send(self, kind, content, **metadata):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": metadata, "content": content}
        self.socket.send(json.dumps({**message, "channel": "shell"}))

    def post(self, name, value=None, **more):
        id = uuid.uuid4().hex
        content = {"id": id, "do": name, "value": value, "stamp": self.frame.get("stamp"), **more}
        data = {"method": "custom", "content": content}
        self.send("comm_msg", {"comm_id": self.screen, "data": data})
        return id

    def act(self, name, value=None):
        """Returns once the action is acknowledged, or has led to another page."""
        screen, id = self.screen, self.post(name, value)
        self.wait(
            lambda: (
                self.frame.get("answered") == id
                or (self.screen != screen and self.frame.get("greeted"))
            )
        )

    def wait(self, condition, seconds=3 * driver.PATIENCE):
        with self._news:
            self._news.wait_for(lambda: condition() or self.closed, seconds)
            assert condition(), f"waited in vain at: {re.sub('<[^>]*>', ' ', self.html)[:500]}"

    def close(self):
        self.socket.abort()
        self.socket.shutdown()

    def _listen(self):
        with suppress(websocket.WebSocketException, OSError):
            while text := self.socket.recv():
                with self._news:
                    self.heard.append(text if isinstance(text, str) else repr(text))
                    if isinstance(text, str):
                        self._take(json.loads(text)["content"])
                    self._news.notify_all()
        with self._news:
            self.closed = True
            self._news.notify_all()

    def _take(self, content):
        data = content.get("data", {})
        changes = {id: model["state"] for id, model in data.get("states", {}).items()}
        if "state" in data:
            changes[content["comm_id"]] = data["state"]
        order, old = data.get("content", {}), self.states.get(content.get("comm_id"), {})
        if order.get("order") == "patch" and old.get("_frame", {}).get("number") == order["since"]:
            changes[content["comm_id"]] = {"_frame": patched(old["_frame"], order)}
        for id, state in changes.items():
            self.states.setdefault(id, {}).update(state)
        boxes = [state["children"] for state in self.states.values() if state.get("children")]
        screens = [id for id, state in self.states.items() if "_frame" in state]
        shown = boxes[0][0].removeprefix("IPY_MODEL_") if boxes else next(iter(screens), None)
        if shown != self.screen and shown in self.states:
            self.screen = shown
            self.post(":hello", {}, lang="en")
