"""Two real bridges on one real PostgreSQL server."""

import json
from types import SimpleNamespace

import pytest

from tests.support.bridge import Bridge, eventually, tenagain

WALL = {"id": "wall", "name": "Wall", "kind": "object", "capacity": 1000}
HIT = {"target": "wall", "amount": 1}


@pytest.fixture(scope="module")
def cluster(postgres, tmp_path_factory):
    database = postgres.new_database()
    folder = tmp_path_factory.mktemp("cluster")
    with Bridge(folder / "a", database=database) as a, Bridge(folder / "b", database=database) as b:
        yield SimpleNamespace(a=a, b=b, database=database)


@pytest.fixture
def pair(cluster):
    if cluster.a.process.poll() is not None:
        cluster.a.start()
    here = cluster.a.table("deepblack", WALL)
    return here, cluster.b.join(here.table, here.key)


def left(seat):
    return seat.actor("wall")["health"]["left"]


def test_both_write_and_each_hears_every_entry_once_in_order(pair):
    posted = [(seat, seat.post("damage", **HIT)) for _ in range(40) for seat in pair]
    assert sorted(seat.answer(id)["seq"] for seat, id in posted) == list(range(2, 82))
    for seat in pair:
        assert left(seat) == 920
        assert [frame["seq"] for frame in seat.frames if frame.get("changed")][-80:] == list(range(2, 82))


def test_one_id_sent_to_both_runs_once_and_a_query_sees_it_at_once(pair):
    for number in range(20):
        for seat in pair:
            seat.post("damage", id=str(number), **HIT)
        assert {seat.answer(str(number))["seq"] for seat in pair} == {number + 2}
    for number in range(20):
        pair[0].do("damage", **HIT)
        assert left(pair[1]) == 979 - number


def test_a_key_made_and_revoked_on_one_works_and_ends_on_the_other(pair):
    here, there = pair
    invited = here.do("invite", name="Ana")
    player = there.bridge.join(here.table, invited["key"])
    assert here.next("presence", online=sorted([here.user, player.user]))
    here.do("revoke", user=player.user)
    assert player.closed() == 1008
    assert player.again().welcome["code"] == "unauthorized"


def test_when_one_is_killed_the_other_finishes_its_work_and_takes_over_writing(pair):
    # A welcome is sent before its presence is stored, and the other bridge goes by what is stored.
    here = pair[0].again(client="foundry")
    assert here.next("presence")["writer"] is True
    there = pair[1].again(client="foundry")
    assert there.next("presence")["writer"] is False
    ids = [here.post("damage", **HIT) for _ in range(60)]
    here.answer(ids[10])
    here.bridge.kill()
    assert [there.send("damage", id=id, **HIT)["seq"] for id in ids] == list(range(2, 62))
    assert left(there) == 940
    assert any(frame.get("writer") for frame in there.frames) or there.next("presence", writer=True)


def test_an_entry_is_heard_though_its_notification_is_lost(postgres, cluster, pair):
    here, there = pair
    listeners = "FROM pg_stat_activity WHERE application_name = 'tenagain listener'"
    eventually(lambda: postgres.sql(cluster.database, f"SELECT count(*) {listeners}") == "2")
    postgres.sql(cluster.database, f"SELECT pg_terminate_backend(pid, 5000) {listeners}")
    rolled = here.send("roll", pool="3")
    assert there.entry(rolled["seq"])["result"] == rolled["result"]


def test_both_outlive_a_crash_of_the_database(postgres, pair):
    here, there = pair
    here.do("damage", **HIT)
    postgres.crash()
    try:
        assert here.error("damage", id="during", **HIT)["code"] == "unavailable"
        assert there.error("actor.get", actor="wall")["code"] == "unavailable"
        assert here.again().welcome["code"] == "unavailable"
        assert here.bridge.request("/healthz").status == 503
    finally:
        postgres.start()
    assert there.entry(here.send("damage", id="during", **HIT)["seq"])["seq"] == 3
    assert (left(there), here.bridge.request("/healthz").status) == (998, 200)
    for seat in pair:
        assert "fault" not in {json.loads(line)["event"] for line in seat.bridge.log.splitlines()}


def test_a_table_moves_from_postgresql_to_sqlite_and_back(bridge, pair, tmp_path):
    here, there = pair
    here.do("damage", **HIT)
    file = tmp_path / "table.export"
    here.bridge.cli("table", "export", here.table, file)
    bridge.cli("table", "import", file)
    moved = bridge.join(here.table, here.key)
    *entries, new_seeds = moved.do("log")["entries"]
    assert (entries, new_seeds["result"]["goes_on"]) == (here.do("log")["entries"], True)
    now, before = moved.welcome["state"], here.again().welcome["state"]
    assert now["table"].pop("scene") != before["table"].pop("scene")
    assert now == before
    moved.do("damage", **HIT)
    bridge.cli("table", "export", here.table, file.with_suffix(".again"))
    tenagain("table", "import", file.with_suffix(".again"), "--replace", *here.bridge.storage)
    assert there.closed() == 1012
    assert left(there.again()) == 998
