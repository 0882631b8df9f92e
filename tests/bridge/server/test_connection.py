"""What a client can do to a real socket."""

import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from tenagain_bridge.protocol.limits import FRAME_BYTES_MAX
from tests.support.bridge import PATIENCE, Seat, eventually


def padded(id, size):
    return json.dumps({"type": "roll", "id": id, "pool": "3"}).ljust(size)


def hello(bridge, table, key):
    websocket = bridge.socket(f"/t/{table}/ws")
    websocket.send(json.dumps({"type": "hello", "protocol": 1, "key": key}))
    return websocket


def narrow_socket(bridge, table):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", bridge.port))
    return bridge.socket(f"/t/{table}/ws", sock=narrow, max_queue=1)


def never_reading(bridge, gm):
    """It asks for the whole log as a replay. The system's buffers take next to none of that."""
    websocket = narrow_socket(bridge, gm.table)
    port = websocket.local_address[1]
    [ours] = [each for each in list(bridge.connections.strangers) if each.remote_address[1] == port]
    ours.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
    websocket.send(json.dumps({"type": "hello", "protocol": 1, "key": gm.key, "since": 0}))
    eventually(lambda: ours not in bridge.connections.strangers)
    return websocket, ours


def with_a_long_replay(bridge):
    """Of about 400 KB."""
    gm = bridge.table()
    for number in range(10):
        gm.put(
            {"id": "mara", "name": f"Mara {number}", "notes": "王" * 10_000, "inventory": ["n" * 500] * 16}
        )
    return gm


def test_bad_frames_are_answered_and_leave_the_connection_open(start):
    gm = start().table()
    for frame in [b'{"type": "log", "id": "a"}', [b"frag", b"ments"], "", "[" * 100_000, '{"type": 7}']:
        gm.socket.send(frame)
        assert gm.next("ok", "error")["code"] == "invalid"
    gm.socket.send(['{"type": "roll", "id": "', "王", '", "pool": "3"}'])
    assert gm.answer("王")["seq"] == 1


def test_a_frame_may_be_256_kib_and_a_larger_one_closes_only_its_connection(start):
    gm = start().table()
    loud = gm.again()
    loud.socket.send(padded("fits", FRAME_BYTES_MAX))
    assert loud.answer("fits")["type"] == "ok"
    loud.socket.send(padded("too large", FRAME_BYTES_MAX + 1))
    assert loud.closed() == 1009
    assert gm.send("roll", pool="3")["seq"] == 2


def test_frames_of_every_size_sent_without_waiting_are_answered_in_order(start):
    gm = start().table()
    sizes = [50, 2000, 2048, 70_000, 60, 60, 60, 4096] * 25
    for number, size in enumerate(sizes):
        gm.socket.send(padded(str(number), size))
    assert [gm.next("ok", "error")["id"] for _ in sizes] == [str(number) for number in range(len(sizes))]
    assert len(gm.do("log", limit=200)["entries"]) == 200


@pytest.mark.parametrize("first", ['{"type": "roll", "id": "a", "pool": "3"}', "nonsense", b"\0"])
def test_nothing_runs_before_a_hello(start, first):
    bridge = start()
    gm = bridge.table()
    with bridge.socket(f"/t/{gm.table}/ws") as stranger:
        stranger.send(first)
        assert json.loads(stranger.recv(PATIENCE))["code"] == "invalid"
        with pytest.raises(ConnectionClosed):
            stranger.recv(PATIENCE)
    assert gm.again().welcome["seq"] == 0


def test_a_socket_that_never_says_hello_is_closed_and_one_that_did_is_not(start):
    bridge = start(hello_seconds=3)
    gm = bridge.table()
    with bridge.socket(f"/t/{gm.table}/ws") as silent:
        assert "No hello" in json.loads(silent.recv(PATIENCE))["message"]
        with pytest.raises(ConnectionClosed):
            silent.recv(PATIENCE)
    assert gm.do("roll", pool="3")["pool"] == 3


def test_failed_hellos_are_slowed_while_a_good_key_gets_in(start):
    bridge = start(failed_hello_burst=1, failed_hello_delay=600)
    gm = bridge.table()
    wrong = bridge.join(gm.table, "wrong")
    assert (wrong.welcome["code"], wrong.closed()) == ("unauthorized", 1008)
    guessers = [hello(bridge, gm.table, f"guess {number}") for number in range(10)]
    assert gm.again().welcome["type"] == "welcome"
    unanswered = 0
    for guesser in guessers:
        try:
            guesser.recv(0.01)
        except TimeoutError:
            unanswered += 1
        guesser.close()
    assert unanswered >= 5


def test_silent_sockets_cannot_crowd_out_a_good_key(start):
    bridge = start(strangers=3)
    gm = bridge.table()
    silent = [socket.create_connection(("127.0.0.1", bridge.port), timeout=5) for _ in range(6)]
    assert gm.again().welcome["type"] == "welcome"
    assert [one.recv(1) for one in silent[:3]] == [b""] * 3
    assert gm.do("roll", pool="3")["pool"] == 3
    for one in silent:
        one.close()


def test_a_client_that_stops_reading_is_dropped_and_catches_up_later(start):
    bridge = start(backlog_bytes=10_000)
    gm = bridge.table()
    deaf = Seat(bridge, narrow_socket(bridge, gm.table), gm.table, gm.key)
    eventually(lambda: bridge.hub.services.seated == 2)
    traits = {f"trait {number} ".ljust(100, "x"): 1 for number in range(150)}
    for last in range(1, 2000):
        gm.put({"id": "mara", "name": f"Mara {last}", "traits": traits})
        if bridge.hub.services.seated == 1:
            break
    assert bridge.hub.services.seated == 1
    deaf.close()
    back = gm.again(since=last - 10)
    assert back.entry(last)["result"]["name"] == f"Mara {last}"
    assert back.do("roll", pool="3")["pool"] == 3


def test_connections_that_never_read_their_replay_are_dropped_before_another_tables(start):
    bridge = start(all_backlogs_bytes=1_500_000)
    gm, neighbour = with_a_long_replay(bridge), with_a_long_replay(bridge)
    on_a_slow_line, _ = never_reading(bridge, neighbour)
    deaf = [never_reading(bridge, gm) for _ in range(45)]
    eventually(lambda: bridge.hub.services.seated == 5)
    assert [json.loads(on_a_slow_line.recv(PATIENCE))["seq"] for _ in range(11)] == [10, *range(1, 11)]
    assert gm.do("roll", pool="3")["pool"] == 3
    for websocket in (on_a_slow_line, *(websocket for websocket, _ in deaf)):
        websocket.close_socket()


def test_a_single_connection_that_reads_nothing_is_dropped_in_time(start):
    bridge = start(stalled_seconds=0.1)
    websocket, ours = never_reading(bridge, with_a_long_replay(bridge))
    eventually(ours.transport.is_closing)
    eventually(lambda: bridge.hub.services.seated == 1)
    websocket.close_socket()


def test_a_flood_is_refused_frame_by_frame_and_other_tables_play_on(start):
    bridge = start(commands_per_second=1, command_burst=5)
    flooder, quiet = bridge.table(), bridge.table()
    ids = [flooder.post("roll", pool="3") for _ in range(300)]
    assert quiet.do("roll", pool="3")["pool"] == 3
    codes = [flooder.answer(id).get("code") for id in ids]
    assert set(codes[:5]) == {None}
    assert codes.count("rate_limited") > 250
    assert flooder.again().welcome["seq"] == codes.count(None)
