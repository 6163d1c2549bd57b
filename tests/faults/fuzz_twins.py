"""Two servers are sent the same random requests, and one has hidden monsters too. Players must see no difference."""

import hashlib
import re
from contextlib import contextmanager
from dataclasses import replace
from difflib import unified_diff
from random import Random

from simcord.backend.serializers import message_payload
from simcord.components import walk_components

from bot.grid.board import board_of
from bot.grid.geometry import overlap
from bot.grid.walk import Walk
from bot.rules.initiative.places import group_of
from bot.table.gm.card_changes import Track
from bot.table.hidden_turns import is_hidden_turn
from tests.faults.fuzz_output import Shown
from tests.faults.fuzz_play import Players, route_of
from tests.faults.fuzz_referee import Request
from tests.faults.fuzz_world import HIDDEN_NAME, Scene, found_server, opening
from tests.table import stat_block

# These change who may know the secrets, take back the GM's private steps, or have the table wait for the hidden.
_LEFT_OUT = ("gm allow", "gm transfer", "gm cogm", "gm role", "encounter takeover", "privacy", "undo", "surprise")
_DIFFERS_ANYWAY = re.compile(r"<t:\d+:R>|<#\d+>|[\u200b\u200c]")
"""A time, a channel, and the invisible mark by which the bot knows a message again."""
_NEWEST = 12


class SceneOver(Exception):
    """The two fights have come to differ with good reason."""


class Twins(Players):
    """Requests are drawn up in the plain server, so that none of them names a hidden monster."""

    def __init__(self, table, referee, seed):
        super().__init__(table, referee, seed)
        self.commands = {name: each for name, each in self.commands.items() if not name.startswith(_LEFT_OUT)}
        self.menus, self._answers, self._first_pings = [], {}, {}
        self.compared = 0
        # One request rolls the same in both servers, however many more dice the hidden take.
        table.die = lambda sides: Random(f"{seed} {self.compared} {sides}").randint(1, sides)

    async def play(self, requests, scene_length):
        """It stops at the first finding. The scenes are counted, as one can be over before any random request."""
        first = self.rng.randrange(Scene.count_all())
        for number in range(requests // 5):
            if self.requests >= requests or self.referee.findings:
                return
            await self.set_scene(number, Scene.numbered(first + number))
            for _ in range(min(scene_length, 2 * (requests - self.requests))):
                await self._move()

    async def set_scene(self, number, scene):
        self.haunted, self.plain = [await found_server(self.table.env, self.people, number, scene) for _ in range(2)]
        for server in (self.haunted, self.plain):
            await self.referee.admit(server)
        self._is_over, self._forms, self._last, self._planted = False, [], None, set()
        with self.until_they_differ():
            await self._open()
        return self.plain

    @contextmanager
    def until_they_differ(self):
        try:
            yield
        except SceneOver:
            self._is_over = True

    async def _open(self):
        for part, name, options in opening(replace(self.plain, word="Twin"), self.rng):
            if options.get("hidden") or name == "encounter begin":
                continue
            if name == "combatant add" and options.get("count"):
                await self._add_the_hidden()
            await self.send(self.plain, self.plain.channel, self.plain.members[part], name, options)
        await self._place_the_hidden()
        await self.send(self.plain, self.plain.channel, self.plain.members["gm"], "encounter begin", {})

    async def _add_the_hidden(self):
        """One with a name of its own, and a pair that are named as the seen raiders are about to be."""
        for name, count in ((HIDDEN_NAME, 1), ("Raider Twin", 2)):
            options = {"count": count, "group": self.rng.random() < 0.5, "initiative": self.rng.randint(1, 22)}
            upload = ("monster.txt", stat_block(name, hp=500).encode())
            await self._privately("combatant add", file=upload, hidden=True, **options)
        self._planted = {who.id for who in self._game(self.haunted).fight.combatants if who.is_unseen}

    async def _place_the_hidden(self):
        for who, square in zip(self._hidden(), ("B2", "H1", "H8"), strict=False):
            if self.plain.scene.on_map:
                await self._privately("map place", who=who.name, square=square)
            if self._game(self.haunted).fight.settings.monsters == "auto":
                await self._privately("orders", who=who.name, reaction="opportunity", policy="never")

    def _hidden(self):
        return [who for who in self._game(self.haunted).fight.combatants if who.id in self._planted]

    async def _privately(self, command, /, **options):
        """No later click follows up its answer, which the plain server does not have."""
        server, last = self.haunted, self._last
        await super().send(server, server.channel, server.members["gm"], command, options)
        self._last = last

    async def _meddle(self):
        """The GM does something with a hidden monster."""
        rng, who = self.rng, self.rng.choice(self._hidden()).name
        move = ("move", {"who": who, "to": rng.choice(("A1", "B2", "H2", "A8", "H7"))})
        engage = ("engage", {"who": who, "target": rng.choice(("Vera", "Tam", "Odo"))})
        game = self._game(self.haunted)
        name, options = rng.choice(
            [
                # Anyone's move is refused while a window is open, and that refusal shows the question again.
                *[move if board_of(game) else engage] * (0 if game.fight.stack else 3),
                ("damage", {"target": who, "amount": "3"}),
                ("effect add", {"target": who, "name": rng.choice(("shaken", "haste")), "rounds": 1}),
                ("initiative", {"who": who, "count": rng.randint(1, 22)}),
                ("save", {"target": who, "save": "will", "dc": 12}),
            ]
        )
        await self._privately(name, **options)

    # The same request in both servers

    def _twin(self, thing):
        plain, haunted = self.plain, self.haunted
        for place in ("channel", "side_channel", "backstage", "role"):
            if thing is getattr(plain, place):
                return getattr(haunted, place)
        return next((haunted.members[part] for part, member in plain.members.items() if thing is member), thing)

    async def send(self, server, channel, member, name, options):
        theirs = {key: self._twin(value) for key, value in options.items()}
        send = super().send
        return await self._in_both(
            member,
            lambda: send(self.haunted, self._twin(channel), self._twin(member), name, theirs),
            lambda: send(server, channel, member, name, options),
        )

    async def suggested(self, request, option):
        state = self.rng.getstate()
        twin = Request(self.haunted, self._twin(request.channel), self._twin(request.member), request.name, {})
        twin.detail.update({key: self._twin(value) for key, value in request.detail.items()})
        theirs = await super().suggested(twin, option)
        self.rng.setstate(state)
        ours = await super().suggested(request, option)
        if request.member is not self.plain.members["gm"]:
            self._compare(f"suggestions for {request.name}", ours, theirs)
        return ours

    async def _click_stale(self):
        """Left out, as only the controls that are showing can be paired."""

    async def _press(self, kind, server, channel, member, payload, part):
        if route_of(part) == "amend" and self._amend_can_tell():
            return
        ours = self._alike(channel, member, part)
        theirs = self._alike(self._twin(channel), self._twin(member), part)
        place = [(on.id, each["custom_id"]) for on, each in ours].index((int(payload["id"]), part["custom_id"]))
        if len(ours) != len(theirs) or _labels(theirs[place][1]) != _labels(part):
            return
        message, twin = theirs[place]
        press, state = super()._press, self.rng.getstate()

        async def here():
            self.rng.setstate(state)
            return await press(kind, server, channel, member, payload, part)

        shown = dict(message_payload(self.table.env.backend, message))
        await self._in_both(
            member, lambda: press(kind, self.haunted, self._twin(channel), self._twin(member), shown, twin), here
        )

    def _alike(self, channel, member, part):
        """Every control that this member can see and that looks like this one."""
        return [
            (message, each)
            for message in self.table.env.backend.messages[channel.id].values()
            if message.visible_to(member.id)
            for each in walk_components(message.components)
            if "custom_id" in each and _looks(each) == _looks(part)
        ]

    async def _submit(self, opener, opened):
        twin = self._answers.get(id(opened))
        if twin is None or _form(twin[1]) != _form(opened):
            return
        if route_of(opened.modal) == "amend_given" and self._amend_can_tell():
            return
        submit, state = super()._submit, self.rng.getstate()

        async def here():
            self.rng.setstate(state)
            return await submit(opener, opened)

        await self._in_both(opener.member, lambda: submit(*twin), here)

    def _amend_can_tell(self):
        """A known limit: Amend shows that the GM has changed something since the attack, hidden or not."""
        games = filter(None, map(self._game, (self.plain, self.haunted)))
        return len({(track.edited, track.lost) for track in (game.fight.action.peek(Track) for game in games)}) > 1

    async def _in_both(self, member, there, here):
        forms, accepted = len(self._forms), self.referee.accepted.total
        before = accepted()
        await there()
        twin_forms, between = self._forms[forms:], accepted()
        del self._forms[forms:]
        result = await here()
        self._answers = {id(ours[1]): twin for ours, twin in zip(self._forms[forms:], twin_forms, strict=False)}
        if member is not self.plain.members["gm"]:
            self._compare("a form", *([_form(each) for _, each in some] for some in (self._forms[forms:], twin_forms)))
        elif between - before != accepted() - between:
            # The GM knows of the hidden, and may be refused on their account.
            raise SceneOver
        await self._settle()
        return result

    async def _move(self):
        if self._is_over:
            return
        with self.until_they_differ():
            await super()._move()
            await self._settle()
            if self.rng.random() < 0.15:
                await self._meddle()
                await self._settle()

    def _server_to_act_in(self):
        return self.plain

    async def _settle(self):
        """The GM takes any hidden turn that has come, and then all that the players can see is compared."""
        while (game := self._game(self.haunted)) and is_hidden_turn(game) and not game.fight.stack:
            if not {who.id for who in game.active} <= self._planted:
                break
            await self._meddle()
            await self._privately("next")
        if self._is_found():
            raise SceneOver
        for place in ("channel", "side_channel"):
            self._compare("messages", *(self._seen_in(each, place) for each in (self.plain, self.haunted)))
        self.compared += 1
        if self._game(self.plain) is None:
            raise SceneOver

    def _is_found(self):
        """A hidden monster has shown itself or joined a seen group, or somebody is heading through its square."""
        plain, haunted = self._game(self.plain), self._game(self.haunted)
        if not plain or not haunted:
            return False
        hidden = self._hidden()
        if sum(who.is_unseen for who in hidden) < len(self._planted):
            return True
        if any(not member.is_unseen for who in hidden for member in group_of(haunted, who)):
            return True
        ours, theirs = board_of(plain), board_of(haunted)
        if not ours or not theirs:
            return False
        passed = [at for _, at in ours.placed(plain, plain.fight.combatants)]
        passed += (passed[0].at(square) for square in ours.trail if passed)
        for walk in (step for step in plain.fight.stack if isinstance(step, Walk)):
            walker = ours.space(plain, plain.get(walk.who))
            passed += (walker.at(square) for square in walk.path if walker)
        return any(overlap(at, space) for _, space in theirs.placed(haunted, hidden) for at in passed)

    def _seen_in(self, server, place):
        backend, gm = self.table.env.backend, server.members["gm"].id
        messages = backend.messages.get(getattr(server, place).id, {}).values()
        seen = [message for message in messages if not (message.is_ephemeral and message.visible_to(gm))]
        lines = [f"{len(seen)} messages"]
        for message in (*(each for each in seen if each.pinned), *seen[-_NEWEST:]):
            body = {"components": message.components, "content": message.content or None}
            # A later edit rebuilds the mentions, and notifies nobody.
            pinged = self._first_pings.setdefault(message.id, list(message.ping_user_ids))
            lines += ["--", *_DIFFERS_ANYWAY.sub("", _words(body)).splitlines(), f"pings {pinged}"]
            for file in message.attachments:
                data, is_text = backend.cdn.get(file["url"]), file["filename"].endswith((".md", ".json"))
                lines += data.decode().splitlines() if is_text else [hashlib.sha1(data).hexdigest()]
        return lines

    def _compare(self, what, plain, haunted):
        if plain != haunted:
            difference = "\n".join(unified_diff(list(map(str, plain)), list(map(str, haunted)), lineterm=""))
            self.referee.note(f"inferred: {what} differ in {self.plain.word}", difference)
            raise SceneOver


def _without_ids(node):
    """A choice's value is a combatant's number, which Discord does not show."""
    if isinstance(node, list):
        return list(map(_without_ids, node))
    if not isinstance(node, dict):
        return node
    return {key: _without_ids(child) for key, child in node.items() if key != "value" or "label" not in node}


def _words(body):
    return Shown(0, None, _without_ids(body)).words


def _form(result):
    return _words(result.modal)


def _looks(control):
    return route_of(control), control.get("label"), control.get("placeholder")


def _labels(control):
    return [option["label"] for option in control.get("options", ())]
