"""One table's evening: a GM, two players and a guest play while the network, disk and bridges fail."""

import asyncio
from itertools import count
from random import Random

from tenagain_bridge.protocol.commands.keys import KeyRotate
from tenagain_bridge.store.postgres_sql import PRESENCE_SECONDS
from tenagain_bridge.table import BRIDGE, Table, World, entry_row, found_table
from tenagain_bridge.table.keys import key_hash
from tenagain_rules.model.book import HouseRules
from tests.simulation import checks
from tests.simulation.bridge import Bridge
from tests.simulation.client import Client
from tests.simulation.disk import Disk
from tests.simulation.moves import Chooser
from tests.simulation.truth import Truth
from tests.simulation.welcomes import Welcomes, check_against_a_new_copy

RULESETS = ("nwod", "requiem2e", "deepblack", "classic")
_COMMIT_FAULTS = ("lost", "unheard", "slow to write", "slow to answer")
_STEPS_BETWEEN_REOPENINGS = 100
_TURNS_MAX = 100_000


def bridges_in(seed):
    """Every fourth evening of each ruleset has two."""
    return 2 if seed // len(RULESETS) % 4 == 1 else 1


class Broken(AssertionError):
    """A promise was not kept. The message says how to see it again."""


async def play(seed, steps, tally, wanted=()):
    """The `wanted` kinds of command come up more often."""
    with checks.tracebacks() as tracebacks:
        evening = Evening(seed, tally, tracebacks, wanted)
        step = 0
        try:
            await evening.begin()
            for step in range(1, steps + 1):
                await evening.step()
                if step % _STEPS_BETWEEN_REOPENINGS == 0:
                    evening.reopen_and_compare()
                tally.steps += 1
            await evening.end()
        except Exception as error:
            raise Broken(f"Seed {seed}, step {step}: {''.join(tracebacks) or error}") from error
        finally:
            await evening.close()
    return evening


class Evening:
    def __init__(self, seed, tally, tracebacks, wanted):
        self.random = Random(seed)
        self.now = 1_700_000_000.0
        self.world = World(lambda: self.now, Random(f"world {seed}").randbytes)
        founding = found_table("Friday", RULESETS[seed % len(RULESETS)], HouseRules(), self.world)
        self.truth = Truth(founding.records)
        self.disk = Disk(founding.records, self.truth, self.world.now)
        self.pick = Chooser(self.random, self.truth)
        self.keys = dict.fromkeys(self.truth.records["users"], founding.key)
        self.clients = []
        self._tally, self._tracebacks, self._wanted = tally, tracebacks, wanted
        self._reissues = count()
        self._welcomes = Welcomes()
        self._is_shared = bridges_in(seed) > 1
        self.bridges = [
            Bridge(self.disk, self.world, self._count, self._lag) for _ in range(bridges_in(seed))
        ]

    async def begin(self):
        gm = self._add_client(next(iter(self.keys)))
        for name in ("Ann", "Bo"):
            gm.send({"type": "invite", "id": name, "name": name})
        await self._settle()
        _, *players = self.keys
        for sheet in self.pick.opening_sheets(*players):
            gm.send({"type": "actor.put", "id": sheet["id"], "sheet": sheet})
        for user in players:
            self._add_client(user)
        await self._settle()

    async def step(self):
        chance = self.pick.chance
        connected = [client for client in self.clients if client.is_connected]
        slow = [bridge.store for bridge in self.bridges if bridge.store.delay]
        if slow and chance(0.3):
            self.pick.one(slow).end_delay(fails=chance(0.2))
        elif len(connected) < len(self.clients) and (not connected or chance(0.1)):
            self._connect(self.pick.one([client for client in self.clients if not client.is_connected]))
        elif chance(0.1):
            await self._mishap(self.pick.one(connected))
        elif self._is_shared and chance(0.15):
            await self._mishap_between_bridges(connected)
        else:
            self._command(connected)
        await self._settle()

    async def end(self):
        """With everything working again, every command gets its answer, and the scene's seed is revealed."""
        for bridge in self.bridges:
            bridge.recover()
        await self._settle()
        # A resent command may itself end a key, and with it a connection.
        for _ in range(10):
            for client in self.clients:
                if client.unsettled:
                    client.disconnect()
                    self._connect(client)
                    await self._settle()
        gm = self.clients[0]
        gm.disconnect()
        self._connect(gm)
        gm.send({"type": "scene.end", "id": "last"})
        await self._settle()
        checks.check_books(self.disk, self.clients)
        await self._let_presence_expire()
        checks.check_presence(self.clients)
        self._tally.entries += self.truth.head

    def reopen_and_compare(self):
        stored = self.disk.snapshot()
        in_step = [bridge for bridge in self.bridges if bridge.table and bridge.table.head == stored.head]
        seated = [client for bridge in in_step for client in self.clients if client.is_seated_at(bridge)]
        check_against_a_new_copy(Table(stored.records, stored.head, self.world), seated)

    async def close(self):
        for bridge in self.bridges:
            await bridge.kill()
        self.disk.db.close()

    def _command(self, connected):
        user, command = self.pick.command([client.viewer.user for client in connected], self._wanted)
        sender = self.pick.one([client for client in connected if client.viewer.user == user])
        sender.send(command)
        return sender

    async def _mishap(self, client):
        roll, bridge = self.random.random(), client.bridge
        if roll < 0.3:
            bridge.store.commit_fault = self.pick.one(_COMMIT_FAULTS)
        elif roll < 0.35:
            bridge.store.read_fault = True
        elif roll < 0.6:
            commands = [*client.unsettled.values()] or [command for command, _ in client.acknowledged[-30:]]
            if commands:
                self._count("resend")
                client.send(self.pick.one(commands))
        elif roll < 0.7:
            self._count("disconnect")
            if self.pick.chance(0.5):
                self._command([client])
            client.disconnect()
        elif roll < (0.9 if bridge.store.delay else 0.72):
            self._count("restart")
            for each in self.clients:
                if each.bridge is bridge:
                    each.link.is_open = False
            await bridge.kill()
            bridge.start()
        elif roll < 0.73 and len(self.clients) < 4:
            self._add_client(self.pick.one(self.truth.records["users"]))
        elif roll < 0.78:
            bridge.slow_down()
        else:
            await self._pass_time(self.pick.one((1, 30, 70)))

    async def _mishap_between_bridges(self, connected):
        roll, bridge = self.random.random(), self.pick.one(self.bridges)
        if roll < 0.5:
            for each in self.bridges:
                if seated := [client for client in connected if client.bridge is each]:
                    self._command(seated)
        elif roll < 0.6:
            self._count("one command on both bridges")
            client = self._command(connected)
            client.disconnect()
            self._connect(client, next(each for each in self.bridges if each is not client.bridge))
        elif roll < 0.7 and not bridge.is_deaf:
            self._count("late notices")
            bridge.is_deaf = True
        else:
            if bridge.store.notices and self.pick.chance(0.3):
                self._count("lost notices")
                bridge.store.notices.clear()
            bridge.is_deaf = False

    async def _pass_time(self, seconds):
        self.now += seconds
        for bridge in self.bridges:
            await bridge.hub.tick()

    async def _let_presence_expire(self):
        """That of a killed bridge lasts some seconds, and a lost notice is made up for as late."""
        for _ in range(PRESENCE_SECONDS + 4):
            await self._pass_time(1)
            await self._settle()

    def _lag(self):
        return self.pick.number(0, 2) if self._is_shared else 0

    def _count(self, fault):
        self._tally.faults[fault] += 1

    def _add_client(self, user):
        self.clients.append(Client(user, self.truth, self._tally))
        self._connect(self.clients[-1])
        return self.clients[-1]

    def _connect(self, client, bridge=None):
        user = self.truth.records["users"][client.viewer.user]
        if key_hash(self.keys.get(user.id, "")) not in [key.hash for key in user.keys]:
            self._reissue_key(user.id)
        client.connect(bridge or self.pick.one(self.bridges), key=self.keys[user.id])

    def _reissue_key(self, user):
        """As the command line does it: another process writes behind the bridge's back."""
        self._count("write by another process")
        stored = self.disk.snapshot()
        command = KeyRotate(id=f"reissue {next(self._reissues)}", user=user)
        decision = Table(stored.records, stored.head, self.world).decide(BRIDGE, command)
        self.disk.write([(stored.number, entry_row(decision.entry))])
        self.keys[user] = decision.key

    async def _settle(self):
        """Runs the bridges until they have nothing to do, or wait for the disk. Then checks everything."""
        for _ in range(_TURNS_MAX):
            for bridge in self.bridges:
                bridge.hear_notices()
            if not any(bridge.has_work for bridge in self.bridges):
                break
            await asyncio.sleep(0)
        else:
            raise AssertionError("a bridge never comes to rest")
        assert not self._tracebacks
        for client in self.clients:
            client.read()
            self.keys |= dict(client.keys)
            client.keys.clear()
            is_waiting = client.is_connected and client.is_waiting
            assert not is_waiting or client.bridge.store.delay, "an answer is missing"
        for bridge in self.bridges:
            if table := bridge.table:
                checks.check_stored_state(table, bridge.store, self.disk)
                self._welcomes.check(table, [each for each in self.clients if each.is_seated_at(bridge)])
