"""A plain file server, as `python -m http.server` is, for the static site."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if not self.server.interferes(self):
            super().do_GET()

    def log_message(self, *_words):
        pass


class FileServer(ThreadingHTTPServer):
    """`interferes(handler)` may answer in the server's place. `url` has no closing slash."""

    daemon_threads = True

    def __init__(self, folder, path=""):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.folder, self.asked, self.interferes = folder, [], lambda handler: False
        self.url = f"http://localhost:{self.server_port}{path}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_details):
        """A browser may leave in the middle of a file."""

    def server_close(self):
        self.shutdown()
        super().server_close()
