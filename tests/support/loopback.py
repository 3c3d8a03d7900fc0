"""A JSON service on 127.0.0.1, for the length of a `with` block."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Loopback:
    """Subclasses write `serve`. What it raises is answered with a 500, and raised again when the block ends."""

    def serve(self, path, headers, body):
        """Returns a status and a JSON value. It runs on the connection's own thread, so it may be slow."""
        raise NotImplementedError

    def __enter__(self):
        self.closing = threading.Event()
        self._failures = []
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, exc_type, *_):
        self.close()
        if self._failures and exc_type is None:
            raise self._failures[0]

    def close(self):
        """From now on, new connections are refused."""
        if not self.closing.is_set():
            self.closing.set()
            self._server.shutdown()
            self._server.server_close()

    def _answer(self, path, headers, body):
        try:
            return self.serve(path, headers, body)
        except Exception as error:
            self._failures.append(error)
            return 500, {}


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        pass  # A client that hangs up is part of the tests.


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # Connections are kept, as real services keep them.
    disable_nagle_algorithm = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, value = self.server.service._answer(self.path, self.headers, body)
        data = json.dumps(value).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_POST

    def log_message(self, *_):
        pass
