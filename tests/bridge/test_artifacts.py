import hashlib
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from wekatwin.bridge.artifacts import Artifact, DownloadError, download, stored

CONTENT = bytes(range(256)) * 1000
JAR = Artifact("thing", "1.0", hashlib.sha256(CONTENT).hexdigest())
PLACE = "nz/ac/waikato/cms/weka/thing/1.0/thing-1.0.jar"


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.path != f"/{PLACE}" or self.server.content is None:
            return self.send_error(self.server.refusal)
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(self.server.content)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(bare_machine, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.content, server.requests, server.refusal = CONTENT, [], 404
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.delenv("WEKATWIN_OFFLINE")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("WEKATWIN_MAVEN_URL", f"http://127.0.0.1:{server.server_port}/")
        yield server
        server.shutdown()


def test_downloads_at_the_same_time_leave_one_whole_jar():
    assert stored(JAR) is None
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(download, [JAR] * 4)) == {stored(JAR)}
    assert [file.read_bytes() for file in JAR.cached.parent.iterdir()] == [CONTENT]


@pytest.mark.parametrize(
    ("content", "message"),
    [(CONTENT[::-1], "SHA-256"), (CONTENT[:1000], "failed|SHA-256"), (None, "did not supply")],
    ids=["altered", "cut short", "absent"],
)
def test_a_bad_download_is_not_kept_and_not_repeated_at_once(server, content, message):
    server.content = content
    for _ in range(2):
        with pytest.raises(DownloadError, match=message):
            download(JAR)
    assert server.requests.count(f"/{PLACE}") == 1
    assert list(JAR.cached.parent.iterdir()) == []


def test_no_connection_is_one_short_reason(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("WEKATWIN_MAVEN_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(DownloadError, match=r"^the download failed \(Connect\w+\)$"):
            download(JAR)


def test_only_the_jar_is_asked_for_so_no_checksum_file_can_spoil_it(server):
    assert download(JAR).read_bytes() == CONTENT
    assert server.requests == [f"/{PLACE}"]


def test_too_many_requests_is_said_at_once(server):
    server.content, server.refusal = None, 429
    with pytest.raises(DownloadError, match="429 Too Many Requests; try again later"):
        download(JAR)
    assert len(server.requests) == 1


@pytest.mark.parametrize("exists", [False, True])
def test_a_wrong_ca_bundle_is_named_as_the_cause(server, monkeypatch, tmp_path, exists):
    if exists:
        (tmp_path / "ca.pem").write_text("no certificate")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv("WEKATWIN_MAVEN_URL", f"https://127.0.0.1:{server.server_port}")
    with pytest.raises(DownloadError, match=r"CA (certificate )?bundle"):
        download(JAR)


def test_offline_means_no_request(server, monkeypatch):
    monkeypatch.setenv("WEKATWIN_OFFLINE", "1")
    with pytest.raises(DownloadError, match="WEKATWIN_OFFLINE"):
        download(JAR)
    assert server.requests == []


def test_a_damaged_copy_in_the_cache_is_replaced():
    download(JAR).write_bytes(CONTENT[:-1])
    assert stored(JAR) is None
    assert download(JAR).read_bytes() == CONTENT


def test_mavens_own_copy_is_used_only_if_intact(bare_machine):
    copy = bare_machine / "M2_REPO" / PLACE
    copy.parent.mkdir(parents=True)
    copy.write_bytes(b"other")
    assert stored(JAR) is None
    copy.write_bytes(CONTENT)
    assert stored(JAR) == copy


def test_a_cache_that_cannot_be_written_is_named(bare_machine):
    (bare_machine / "WEKATWIN_CACHE").write_text("a file")
    with pytest.raises(DownloadError, match="cannot be stored in"):
        download(JAR)
