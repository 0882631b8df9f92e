import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tenagain_bridge import __version__
from tenagain_bridge.doctor import examine, page_findings
from tenagain_bridge.links import TableLink
from tenagain_rules.errors import Invalid
from tests.support.bridge import free_port, tenagain


@contextmanager
def impostor(status, body):
    """A link to a web server that gives one answer to everything."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            self.send_response(status)
            self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/t/abc#sesame"
        finally:
            server.shutdown()


def problem(link):
    (found,) = [finding for finding in examine(link) if finding.level == "problem"]
    assert link.partition("#")[2] not in found.text + found.fix
    return f"{found.text} {found.fix}"


def test_a_good_link_passes_and_a_wrong_key_fails_unprinted(bridge):
    made = bridge.create_table()
    good, bad = tenagain("doctor", made.link), tenagain("doctor", f"{made.link}x", check=False)
    assert 'opens the table "Friday" as a GM' in good.stdout
    assert bad.returncode == 1
    assert f"tenagain table key {made.table}" in bad.stdout
    assert made.key not in good.stdout + good.stderr + bad.stdout + bad.stderr


def test_each_way_of_missing_the_table_has_its_fix(bridge):
    assert "tenagain serve" in problem(f"http://127.0.0.1:{free_port()}/t/abc#sesame")
    assert "tenagain table list" in problem(f"{bridge.url}/t/abc#sesame")
    with impostor(200, "Foundry") as link:
        assert "with http://" in problem(link.replace("http", "https"))


@pytest.mark.parametrize(
    ("status", "body", "advice"),
    [
        (200, "Foundry", "not a Ten Again bridge"),
        (502, "", "behind its proxy"),
        (200, {"ok": True, "version": "9.0", "protocol": 2}, "Update the older"),
        (200, {"ok": True, "version": __version__, "protocol": 1}, "pass websockets"),
    ],
)
def test_what_answers_in_the_bridges_place_is_named(status, body, advice):
    with impostor(status, body) as link:
        assert advice in problem(link)


@pytest.mark.parametrize(
    ("bridge_address", "foundry", "levels"),
    [
        ("http://dice.example", "https://vtt.example", ["problem"]),
        ("http://dice.example", None, ["note"]),
        ("http://dice.example", "http://vtt.example", []),
        ("https://dice.example", "https://vtt.example", []),
        ("http://[::1]:10010", "https://vtt.example", ["note"]),
        ("http://localhost:10010", None, []),
    ],
)
def test_an_https_page_cannot_open_plain_websockets_elsewhere(bridge_address, foundry, levels):
    link = TableLink.read(f"{bridge_address}/t/abc#sesame")
    assert [finding.level for finding in page_findings(link, foundry)] == levels


@pytest.mark.parametrize(
    "text", [" <https://a.example/dice/t/abc#K-1>\n", "WSS://a.example/dice/t/abc/ws#K-1"]
)
def test_a_link_is_read_as_pasted(text):
    assert TableLink.read(text) == TableLink("https://a.example/dice", "abc", "K-1")


@pytest.mark.parametrize(
    "text", ["sesame", "http://a/t/abc", "http://a:99999/t/abc#sesame", "http://a..b/t/abc#sesame"]
)
def test_what_is_no_link_is_not_repeated(text):
    with pytest.raises(Invalid) as raised:
        TableLink.read(text)
    assert "sesame" not in raised.value.message
