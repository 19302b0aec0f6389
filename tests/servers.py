"""A store on loopback that speaks enough HTTP and S3 to be read, and fails on demand."""

import contextlib
import http.server
import re
import threading
import urllib.parse


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        address = urllib.parse.urlsplit(self.path)
        path, files = urllib.parse.unquote(address.path), self.server.files
        fault = self.server.fault(self.command, path)
        if fault == "drop":
            self.close_connection = True
        elif isinstance(fault, int):
            self.reply(fault, f"<Error><Code>{fault}</Code></Error>".encode())
        elif "list-type" in address.query and any(name.startswith(path) for name in files):
            self.reply(200, self.listing(path, urllib.parse.parse_qs(address.query)))
        elif path in files:
            data, wanted = files[path], re.findall(r"\d+", self.headers.get("Range", ""))
            first, last = map(int, wanted) if wanted else (0, len(data) - 1)
            span = {"Content-Range": f"bytes {first}-{last}/{len(data)}"} if wanted else {}
            self.reply(206 if wanted else 200, data[first : last + 1], fault == "cut", **span)
        elif path.endswith("/") and (names := [n for n in files if n.startswith(path)]):
            page = "".join(f'<a href="{name}">a</a>' for name in names).encode()
            self.reply(200, page, **{"Content-Type": "text/html"})
        else:
            self.reply(404, b"<Error><Code>NoSuchBucket</Code></Error>")

    do_HEAD = do_GET

    def do_PUT(self):
        self.server.written.append(self.path)
        self.reply(200, b"")

    def listing(self, bucket, query):
        sizes = {n[len(bucket) + 1 :]: len(data) for n, data in self.server.files.items()}
        prefix, found = query.get("prefix", [""])[0], {}
        for key in (key for key in sorted(sizes) if key.startswith(prefix)):
            if "delimiter" in query and (cut := key.find("/", len(prefix)) + 1):
                found[f"<CommonPrefixes><Prefix>{key[:cut]}</Prefix></CommonPrefixes>"] = None
            else:
                found[f"<Contents><Key>{key}</Key><Size>{sizes[key]}</Size></Contents>"] = None
        count = f"<KeyCount>{len(found)}</KeyCount>"
        return f"<ListBucketResult>{count}{''.join(found)}</ListBucketResult>".encode()

    def reply(self, status, body, cut=False, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            with contextlib.suppress(OSError):
                self.wfile.write(body[: len(body) // 2] if cut else body)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(files):
    """Set ``fault`` to a function of the verb and path that gives a status, "drop" or "cut"."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.written, server.fault = files, [], lambda verb, path: None
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()
