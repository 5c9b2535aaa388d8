import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from downloads.served import TOP, zipped
from phonosem.downloads import condarc, web
from phonosem.downloads.catalogue import RESOURCES


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append(self.path)
        if self.path not in site.files:
            return self.send_error(404)
        fault = site.faults.pop(0) if site.faults else "cut" if site.cut else None
        if isinstance(fault, int):
            return self.send_error(fault)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if site.ranges else 0
        body = site.files[self.path][start:]
        site.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: len(body) // 2] if fault else body)
        return site.before_closing()

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A loopback server that stands in for every host, and an empty cache."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.cut = {}, [], False
        server.faults, server.starts, server.ranges = [], [], True
        server.before_closing = lambda: None
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("PHONOSEM_CACHE", str(tmp_path / "my 漢 cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CONDA_CHANNEL_ALIAS", server.url)
        monkeypatch.setattr(condarc, "FILES", [str(tmp_path / ".condarc")])
        monkeypatch.setattr(web._advance.retry, "sleep", lambda seconds: None)
        for name in ("aozora", "hanlp"):
            monkeypatch.setitem(
                RESOURCES, name, replace(RESOURCES[name], url=f"{server.url}/{name}")
            )
        server.files["/aozora"] = zipped({f"{TOP}/a.txt": b"first text"})
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
