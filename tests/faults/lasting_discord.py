"""A stand-in for Discord that keeps one channel's messages while bots come and go, and holds them to its rules."""

import asyncio
import copy
import json
import re
from dataclasses import dataclass, field

from aiohttp import web
from simcord.components import walk_components

from bot.sandbox import discord_rules
from bot.sandbox.discord_rules import DiscordRules, Refused
from tests.faults.stand_in_channel import BLANK_MESSAGE, PRIVATE, StandInChannel
from tests.hosting.stand_in import CHANNEL, GM, MEMBER, StandIn, answer, interaction
from tests.table import stat_block

USERS = {
    name: {**GM, "id": str(int(GM["id"]) + 100 * n), "username": name} for n, name in enumerate(("gm", "ann", "bob"))
}
GMS_DIRECT_CHANNEL = "900000000000000005"
MESSAGE, THINKING, UPDATE, SUGGESTIONS, FORM = 4, 5, 7, 8, 9
ANSWER_SECONDS = 3
_OPTION_TYPES = {bool: 5, int: 4, str: 3, bytes: 11}
_MENU, _TEXT_BOX, _LABEL = 3, 4, 18


def words_of(message):
    parts = [message, *walk_components(message.get("components") or [])]
    return "\n".join(part["content"] for part in parts if part.get("content"))


def _card_text(message):
    """The same in either layout. A plain message ends in a hidden mark, and may begin with words for a notification."""
    if not message["content"]:
        return words_of(message)
    return re.sub(r"\A[^*#].*\n", "", message["content"]).rstrip("\u200b\u200c")


def _values(menu, labels):
    """Of the choices whose labels begin so, or with no labels those that the menu opens with."""
    if labels is None:
        return [choice["value"] for choice in menu["options"] if choice.get("default")]
    values = [choice["value"] for choice in menu["options"] if choice["label"].startswith(tuple(labels))]
    assert len(values) == len(labels) <= menu.get("max_values", 1), f"{labels} cannot be chosen in {menu}"
    return values


async def _read(request):
    """A call's JSON, and its uploads by name."""
    if not request.content_type.startswith("multipart/"):
        return json.loads(await request.text() or "{}"), {}
    form = await request.post()
    files = (part for part in form.values() if isinstance(part, web.FileField))
    return json.loads(form["payload_json"]), {file.filename: file.file.read() for file in files}


@dataclass
class Request:
    """What somebody does: a slash command with its options, or a click on the button with this id.

    An option in bytes is an upload. A name given as `file` stands for a stat block of that name.
    """

    id: int
    by: str
    what: str
    options: dict | None = None


@dataclass
class Delivery:
    request: Request
    token: str
    original: str | None
    sent_at: float
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    first_answer: int = 0
    expired: bool = False
    """It reached the bot too late to be answered."""
    acknowledged: bool = False
    """The sender has been shown that it counted."""
    said: str = ""
    form: dict | None = None


class LastingDiscord(StandIn):
    def __init__(self):
        super().__init__()
        self.place = StandInChannel(self._ids, self.store)
        self.rules = DiscordRules(lambda: self.clock(), is_gm=lambda user, channel: user == int(GM["id"]))
        self.deliveries, self.files, self.direct_messages = {}, {}, []
        self.received = []
        """Every call about a message, whether or not it was refused."""
        self.on_the_way = self.no_delay
        """Awaited as each call about a message arrives, and again before its answer leaves."""
        self.limit = lambda call: {}
        """Gives a call's rate limit headers, or a whole response that refuses it."""

    async def no_delay(self):
        pass

    # Looking

    def public(self):
        return [message for message in self.place.public() if not message["type"]]

    def buttons(self):
        parts = (part for message in self.public() for part in walk_components(message["components"]))
        return {part["custom_id"]: part["label"] for part in parts if "label" in part}

    def channel(self):
        """All that the channel shows, whatever the order and the time of day."""
        shown = (
            (_card_text(m), [p["custom_id"] for p in walk_components(m["components"]) if "custom_id" in p], m["pinned"])
            for m in self.public()
        )
        return sorted((re.sub(r"<t:\d+", "<t:", words), *rest) for words, *rest in shown)

    # What people do

    def request(self, by, what, options=None):
        return Request(next(self._ids), by, what, options)

    async def deliver(self, request, token=None):
        if request.options is not None:
            return await self._deliver(request, {"type": 2, "data": self._command(request)}, token)
        messages = [*self.place.messages.values()]
        holding = [m for m in messages if json.dumps(request.what) in json.dumps(m["components"])]
        data = {"custom_id": request.what, "component_type": 2}
        return await self._deliver(request, {"type": 3, "message": (holding or self.public())[-1], "data": data}, token)

    async def choose(self, by, message, *labels):
        """In the message's one menu."""
        (menu,) = (part for part in walk_components(message["components"]) if part["type"] == _MENU)
        data = {"custom_id": menu["custom_id"], "component_type": _MENU, "values": _values(menu, labels)}
        return await self._deliver(self.request(by, menu["custom_id"]), {"type": 3, "message": message, "data": data})

    async def suggest(self, by, command, option):
        request = self.request(by, command, {option: ""})
        data = self._command(request)
        data["options"][0]["focused"] = True
        return await self._deliver(request, {"type": 4, "data": data})

    async def submit(self, opened, **entered):
        """Send every field of the form that a delivery opened. Bytes are a file, and a list is a menu's labels."""
        fields, files = [], {}
        for control in (label["component"] for label in opened.form["components"]):
            key, number = control["custom_id"], 2 * len(fields) + 1
            value = entered.pop(key, None)
            if control["type"] == _TEXT_BOX:
                held = {"value": control.get("value", "") if value is None else value}
            elif control["type"] == _MENU:
                held = {"values": _values(control, value)}
            else:
                held = {"values": [] if value is None else [self._upload(value, files)]}
            assert any(held.values()) or not control.get("required", True), f"{key} must be filled in"
            sent = {"type": control["type"], "id": number + 1, "custom_id": key} | held
            fields.append({"type": _LABEL, "id": number, "component": sent})
        assert not entered, f"the form has no {[*entered]}"
        data = {"custom_id": opened.form["custom_id"], "components": fields, "resolved": {"attachments": files}}
        clicked = {"message": self.place.messages[opened.original]} if opened.original else {}
        request = self.request(opened.request.by, data["custom_id"])
        return await self._deliver(request, {"type": 5, "data": data} | clicked)

    async def _deliver(self, request, event, token=None):
        token = token or f"t{next(self._ids)}"
        delivery = self.deliveries[token] = Delivery(request, token, event.get("message", {}).get("id"), self.clock())
        event = copy.deepcopy(event) | {"channel": self.place.described()}
        frame = interaction(request.id, token, USERS[request.by], event)
        self.rules.note_interaction(frame["d"])
        await self.send(frame)
        return delivery

    def _command(self, request):
        options, resolved = [], {}
        for name, value in request.options.items():
            kind = _OPTION_TYPES[type(value)]
            if name == "player":
                user = USERS[value]
                kind, value = 6, user["id"]
                resolved |= {"users": {value: user}, "members": {value: MEMBER}}
            elif isinstance(value, bytes) or name == "file":
                data = value if isinstance(value, bytes) else stat_block(value, hp=900, shield=2).encode()
                kind, value = _OPTION_TYPES[bytes], self._upload(data, resolved.setdefault("attachments", {}))
            options.append({"name": name, "type": kind, "value": value})
        name, *below = request.what.split()
        options = [{"name": below[0], "type": 1, "options": options}] if below else options
        return {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}

    def _upload(self, data, attachments):
        """Adds it to an interaction's resolved attachments, and gives its id."""
        identifier, url = str(next(self._ids)), self.store(data)
        name, kind = ("a.png", "image/png") if data.startswith(b"\x89PNG") else ("a.txt", "text/plain; charset=utf-8")
        described = {"id": identifier, "size": len(data), "filename": name, "content_type": kind, "ephemeral": True}
        attachments[identifier] = described | {"url": url, "proxy_url": url}
        return identifier

    def store(self, data):
        name = str(next(self._ids))
        self.files[name] = data
        return f"http://127.0.0.1:{self.port}/files/{name}"

    # What the bot reaches

    def server(self, guild):
        return super().server(guild) | {"channels": [] if self.place.is_thread else [self.place.described()]}

    def replayed(self, frame):
        delivery = self.deliveries[frame["d"]["token"]]
        delivery.expired = self.clock() - delivery.sent_at > ANSWER_SECONDS
        return frame

    async def api(self, request):
        path = request.path.removeprefix("/api")
        if path.startswith("/files/"):
            return web.Response(body=self.files[path.removeprefix("/files/")])
        if path == "/users/@me/channels":
            return answer({"id": GMS_DIRECT_CHANNEL, "type": 1, "recipients": [GM]})
        if not path.startswith(("/interactions/", "/webhooks/", "/channels/")):
            return await super().api(request)
        try:
            body, uploads = await _read(request)
        except (ConnectionError, ValueError):
            # The bot was killed while it was sending.
            return web.Response(status=400)
        call = discord_rules.Request(request.method, path, body, {name: len(data) for name, data in uploads.items()})
        await self.on_the_way()
        self.received.append(call)
        if isinstance(limit := self.limit(call), web.Response):
            return limit
        try:
            response = answer(self._answer(call, uploads, request.query), headers=limit)
        except Refused as refusal:
            return answer({"message": refusal.message, "code": refusal.code}, refusal.status, limit)
        await self.on_the_way()
        return response

    def _answer(self, call, uploads, query):
        if call.path == f"/channels/{GMS_DIRECT_CHANNEL}/messages":
            self.rules.check(call)
            self.direct_messages.append(words_of(call.body))
            return BLANK_MESSAGE | {"id": str(next(self._ids))}
        if not call.token and call.path.split("/")[2] != CHANNEL:
            raise Refused(404, 10003, "Unknown Channel")
        if not call.route:
            self.place.require_access(to_messages=False)
            return self.place.described()
        if earlier := self.rules.check(call, self.place.facts()):
            return earlier
        acting = copy.deepcopy(call)
        if call.callback:
            result = self._first_answer(self.deliveries[call.token], acting, uploads)
        elif call.token:
            result = self._by_token(self.deliveries[call.token], call.method, acting, uploads)
        else:
            result = self.place.act(acting, uploads, query)
        result = copy.deepcopy(result)
        self.rules.note_answer(call, result)
        return result

    def _first_answer(self, delivery, call, uploads):
        if delivery.expired:
            raise Refused(404, 10062, "Unknown interaction")
        if delivery.first_answer:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        delivery.first_answer, resource = call.callback, {"type": call.callback}
        if call.callback in (MESSAGE, THINKING):
            delivery.original = self.place.write("POST", None, {"flags": call.body.get("flags", 0)})["id"]
        if call.callback in (MESSAGE, UPDATE):
            resource["message"] = self._by_token(delivery, "PATCH", call, uploads)
        if call.callback in (SUGGESTIONS, FORM):
            delivery.form = call.body
            delivery.answered.set()
        answered = {"id": str(delivery.request.id), "type": 2, "response_message_id": delivery.original}
        return {"interaction": answered, "resource": resource}

    def _by_token(self, delivery, method, call, uploads):
        if not delivery.first_answer:
            raise Refused(404, 10015, "Unknown Webhook")
        target = call.route.get("message", "@original")
        message = self.place.write(method, delivery.original if target == "@original" else target, call.body, uploads)
        if method != "DELETE":
            delivery.said += words_of(message)
            delivery.acknowledged |= not message["flags"] & PRIVATE or "Done." in words_of(message)
            delivery.answered.set()
        return message
