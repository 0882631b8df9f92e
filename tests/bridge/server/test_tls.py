"""https and wss: from the bridge itself, and through Caddy with the Caddyfile that we ship."""

import asyncio
import json
import shutil
import socket
import ssl
import subprocess
from http.client import HTTPSConnection
from pathlib import Path
from types import SimpleNamespace

import pytest
from websockets.asyncio.client import connect

from tenagain_bridge.server.backlogs import Backlog, Backlogs
from tenagain_bridge.server.limits import Limits
from tenagain_bridge.server.outlet import Outlet, Outlets
from tests.support.bridge import PATIENCE, Bridge, environment, eventually, free_port

CADDYFILE = Path(__file__).parents[3] / "scripts" / "deploy" / "Caddyfile"


class Certificate:
    def __init__(self, folder):
        self.file, self.key = folder / "certificate.pem", folder / "key.pem"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=127.0.0.1"
        files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", self.file, "-keyout", self.key]
        subprocess.run(["openssl", *request.split(), *files], check=True, capture_output=True)
        self._trust = ssl.create_default_context(cafile=self.file)

    def connect(self, port):
        return self._trust.wrap_socket(
            socket.create_connection(("127.0.0.1", port)), server_hostname="127.0.0.1"
        )

    def get(self, port, path):
        connection = HTTPSConnection("127.0.0.1", port, context=self._trust, timeout=PATIENCE)
        try:
            connection.request("GET", path)
            reply = connection.getresponse()
            return reply.status, reply.read()
        finally:
            connection.close()

    async def play(self, link):
        """Not with a `Seat`: the threaded client sometimes stalls when a session ticket meets its request."""
        address, _, key = link.partition("#")
        url = f"{address.replace('https://', 'wss://')}/ws"
        rolls = [{"type": "roll", "id": f"roll-{number}", "pool": "3 # " + "x" * 90} for number in range(50)]
        async with asyncio.timeout(PATIENCE), connect(url, ssl=self._trust, proxy=None, max_queue=None) as gm:
            for command in [{"type": "hello", "protocol": 1, "key": key}, *rolls]:
                await gm.send(json.dumps(command))
            seqs = []
            while len(seqs) < len(rolls):
                frame = json.loads(await gm.recv())
                assert frame["type"] != "error", frame
                if frame["type"] == "ok":
                    seqs.append(frame["seq"])
            return seqs


@pytest.fixture
def certificate(tmp_path):
    return Certificate(tmp_path)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_bridge_serves_tls_itself(tmp_path, certificate):
    with Bridge(tmp_path, "--tls-cert", certificate.file, "--tls-key", certificate.key) as bridge:
        manifest = json.loads(certificate.get(bridge.port, "/module.json")[1])
        assert manifest["download"] == f"https://127.0.0.1:{bridge.port}/module.zip"
        assert certificate.get(bridge.port, "/module.zip")[1].startswith(b"PK")
        assert asyncio.run(certificate.play(bridge.create_table().link)) == list(range(1, 51))
        assert bridge.stop() == 0


@pytest.mark.parametrize("prefix", ["", "/dice"])
def test_through_caddy(tmp_path, certificate, prefix):
    assert shutil.which("caddy"), "This test needs Caddy: install it, and put it on PATH."
    port = free_port()
    address = f"https://127.0.0.1:{port}{prefix}"
    # Our own certificate and no admin endpoint, so that Caddy talks to nothing but the bridge.
    options = "{\nadmin off\nauto_https off\nocsp_stapling off\n}\n"
    site = f"{{$DOMAIN}} {{\nbind 127.0.0.1\ntls {certificate.file} {certificate.key}"
    (tmp_path / "Caddyfile").write_text(options + CADDYFILE.read_text().replace("{$DOMAIN} {", site))
    with Bridge(tmp_path, env={"TENAGAIN_PUBLIC_URL": f"{address}/"}) as bridge:
        settings = {"DOMAIN": f"https://127.0.0.1:{port}", "BRIDGES": f"127.0.0.1:{bridge.port}"}
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        caddy = subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=environment(settings | homes))
        try:
            eventually(lambda: is_listening(port) or caddy.poll() is not None)
            assert (
                json.loads(certificate.get(port, f"{prefix}/module.json")[1])["download"]
                == f"{address}/module.zip"
            )
            assert certificate.get(port, f"{prefix}/module.zip")[1].startswith(b"PK")
            assert certificate.get(port, f"{prefix}/metrics")[0] == 404
            link = bridge.create_table().link
            assert link.startswith(f"{address}/t/")
            assert asyncio.run(certificate.play(link)) == list(range(1, 51))
        finally:
            caddy.kill()
            caddy.wait()


async def test_a_large_frame_that_is_not_read_counts_though_tls_seems_to_have_sent_it(certificate):
    loop, transports = asyncio.get_running_loop(), asyncio.Queue()

    class Accepting(asyncio.Protocol):
        connection_made = transports.put_nowait

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate.file, certificate.key)
    async with await loop.create_server(Accepting, "127.0.0.1", 0, ssl=context) as server:
        with await asyncio.to_thread(certificate.connect, server.sockets[0].getsockname()[1]):
            transport = await transports.get()
            backlog = Backlog(transport, SimpleNamespace(limits=Limits()), Backlogs())
            outlet = Outlet(SimpleNamespace(become_known=int), transport, backlog, Outlets())
            outlet.send(bytes(16_000_000))
            outlet.send(b"the next")
            held = backlog.held
            backlog.close()
            transport.abort()
    assert held >= 16_000_000
