"""All that a cog needs: parse the request, call one of these, and raise `Refusal` for anything that cannot count."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

import discord

from bot.engine.command import Command, owned, require_turn
from bot.engine.game import Actor, Game
from bot.engine.lines import Line, concealed, revealed
from bot.engine.state import Fight
from bot.refusal import Refusal
from bot.service.cache import LiveFight
from bot.service.fights import GONE, NO_ENCOUNTER
from bot.service.slots import styled
from bot.storage import left_out
from bot.storage.fights import FightLocation
from bot.storage.left_out import LeftOut
from bot.ui.advice import about_announcement
from bot.ui.client import Riposte
from bot.ui.delivery.answer import answer_with_card
from bot.ui.forms import ChoiceField, FileField, Form, FormModal, Submission, TextField
from bot.ui.layout import Json, Payload, Upload, render
from bot.ui.pictures import drawn
from bot.ui.playable import require_playable
from bot.ui.reply import DONE, Reply
from bot.ui.routes import route
from bot.views.card import Card, TextLine
from bot.views.parts.hidden_turns import hidden_turn_card, put_off_card

__all__ = [
    "ChoiceField",
    "FileField",
    "Form",
    "Interaction",
    "TextField",
    "actor_of",
    "announce",
    "check_cards",
    "chosen",
    "defer",
    "guild_of",
    "history",
    "look",
    "look_in_turn",
    "open_form",
    "own_fight",
    "peek",
    "picked",
    "route",
    "run",
    "saved_documents",
    "start",
    "submitted",
    "undo",
    "whisper",
]

T = TypeVar("T")
Interaction = discord.Interaction[Riposte]
Private = Callable[[Game], Card | str | None]


def guild_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("Riposte works in a server's channels, not in direct messages.")
    return interaction.guild_id


async def actor_of(interaction: Interaction) -> Actor:
    guild, user = guild_of(interaction), interaction.user
    role = await interaction.client.documents.gm_role(guild)
    listed = role and isinstance(user, discord.Member) and user.get_role(role)
    # Everyone has the role whose id is the server's, though no member lists it.
    has_role = Reply.of(interaction).has_gm_role = role == guild or bool(listed)
    return Actor(user.id, manager=interaction.permissions.manage_guild, gm_role=has_role)


async def look(interaction: Interaction, *, ended: bool = False) -> Game:
    """The fight as it stands. Changing it changes nothing."""
    live, actor = await _fight_of(interaction), await actor_of(interaction)
    if live.state.ended and not ended:
        raise Refusal("This encounter is over. Start another with /encounter start.")
    game = await interaction.client.fights.read(live, actor)
    Reply.of(interaction).note_asker(is_gm=game.is_gm)
    return game


async def look_in_turn(interaction: Interaction, turn: int | None) -> Game:
    """The fight for a control of a turn's card, which is refused once that turn is over."""
    game = await look(interaction)
    require_turn(game, turn)
    return game


async def peek(interaction: Interaction) -> Game | None:
    try:
        return await look(interaction)
    except Refusal:
        return None


async def own_fight(interaction: Interaction) -> Game | None:
    """This channel's encounter, if the caller is its GM or has anyone in it."""
    game = await peek(interaction)
    return game if game and (game.is_gm or owned(game)) else None


async def saved_documents(interaction: Interaction, kind: str, shape: type[T]) -> dict[str, T]:
    return await interaction.client.documents.all(guild_of(interaction), kind, shape)


async def history(interaction: Interaction) -> list[Line]:
    return await interaction.client.fights.history(await _fight_of(interaction))


async def start(interaction: Interaction, fight: Fight, first: Command, *, private: Private | None = None) -> Game:
    await require_playable(interaction)
    place = FightLocation(interaction.id, guild_of(interaction), interaction.channel_id or 0)
    live, game = await interaction.client.fights.start(place, fight, await actor_of(interaction), first)
    await _answer(interaction, live, game, private)
    return game


async def run(interaction: Interaction, request: Command, *, private: Private | None = None) -> Game:
    """Play a command and answer it. `private` makes the answer a private card of the fight that results."""
    if interaction.client.is_busy:
        # Hundreds of acknowledgements that all fell due at once would make the last of them late.
        Reply.of(interaction).defer_now()
    live, actor = await _fight_of(interaction), await actor_of(interaction)
    try:
        game = await interaction.client.fights.play(live, actor, request, interaction.id)
    except Refusal:
        # Someone who types during a window may do so because its card has been deleted.
        if interaction.message is None and (await interaction.client.fights.read(live)).fight.stack:
            await check_cards(interaction)
        raise
    await _answer(interaction, live, game, private)
    return game


async def undo(interaction: Interaction) -> Game:
    live, actor = await _fight_of(interaction), await actor_of(interaction)
    game = await interaction.client.fights.undo(live, actor, interaction.id)
    await _answer(interaction, live, game, None)
    return game


async def check_cards(interaction: Interaction, *, redraw: bool = False) -> None:
    """Put right whatever Discord fails to show, a deleted tracker or card included, and restart a held clock."""
    live, client, reply = await _fight_of(interaction), interaction.client, Reply.of(interaction)
    await client.fights.refresh(live)
    messages = client.delivery.messages(live)
    messages.doubt(redraw=redraw)
    if reply.is_gm:
        messages.traffic.gm = reply
        live.shown.troubles = dict.fromkeys([t for t, told in live.shown.troubles.items() if not told], False)
    client.delivery.show(live)


async def whisper(
    interaction: Interaction, content: Card | str, *, files: Sequence[Upload] = (), replace: bool = False
) -> None:
    """Sends a private message. With `replace`, it takes the place of the one that was clicked or already sent."""
    reply = Reply.of(interaction)
    if isinstance(content, str):
        content = revealed(content) if reply.is_gm else concealed(content)
    await reply.show(await _payload(interaction, content, files), replace=replace)


async def announce(
    interaction: Interaction, content: Card | str, *, files: Sequence[Upload] = (), shows_options: bool = False
) -> None:
    """Show the channel something. `shows_options` says that it repeats all that was typed, so that none is secret."""
    reply = Reply.of(interaction)
    reply.options_are_secret &= not shows_options
    payload = await _payload(interaction, concealed(content) if isinstance(content, str) else content, files)
    if not await reply.show(payload, private=False):
        await whisper(interaction, about_announcement(interaction.client, interaction.channel_id or 0))
        await reply.show(payload)
    elif not reply.answered:
        await whisper(interaction, DONE)


async def defer(interaction: Interaction) -> None:
    await Reply.of(interaction).defer()


async def open_form(interaction: Interaction, form: Form) -> None:
    reply = Reply.of(interaction)
    if not await reply.open(FormModal(form, reply.fight)):
        raise Refusal("The bot was too busy to open the form in time. Try again.")


def submitted(interaction: Interaction) -> Submission:
    return Submission(interaction)


def chosen(interaction: Interaction) -> list[str]:
    return list(cast(Json, interaction.data).get("values", ()))


def picked(interaction: Interaction) -> int:
    """The one choice made in a menu whose values are numbers."""
    return int(chosen(interaction)[0])


async def _fight_of(interaction: Interaction) -> LiveFight:
    reply, cache = Reply.of(interaction), interaction.client.fights.cache
    live = await (cache.get(reply.fight) if reply.fight else cache.latest_in(interaction.channel_id or 0))
    if live is None or live.place.guild != guild_of(interaction):
        raise Refusal(GONE if reply.fight else NO_ENCOUNTER)
    reply.fight = live.place.id
    return live


async def _payload(interaction: Interaction, content: Card | str, files: Sequence[Upload]) -> Payload:
    card = Card((content,)) if isinstance(content, str) else content
    picture = await drawn(
        card.picture, interaction.client.blobs, guild_of(interaction), lambda: left_out.note(LeftOut("background"))
    )
    # A component can show an attachment only under a plain name.
    named = [(re.sub(r"[^A-Za-z0-9.-]+", "_", name)[-100:], data) for name, data in files]
    names = [name for name, _ in named]
    components = render(card, Reply.of(interaction).fight, picture=picture[0] if picture else "", files=names)
    return Payload(components, [picture, *named] if picture else named)


def _is_aside(line: Line) -> bool:
    """Whether it has a secret for the GM's answer. The courier brings reminders."""
    return bool(line.full) and line.kind != "reminder"


async def _answer(interaction: Interaction, live: LiveFight, game: Game, private: Private | None) -> None:
    reply, delivery = Reply.of(interaction), interaction.client.delivery
    reply.fight = live.place.id
    reply.note_asker(is_gm=game.is_gm)
    secrets = [styled(line, secrets=True) for line in game.notice if game.is_gm and _is_aside(line)]
    whispers: list[TextLine] = [*secrets, *game.whispers]
    messages = delivery.messages(live)
    try:
        card = private(game) if private else None
        if card is None and (card := hidden_turn_card(game, whispers)):
            whispers = []
        elif card is None and reply.on_private_message:
            card, whispers = Card(tuple(whispers)) if whispers else DONE, []
        elif card is None and reply.state in ("new", "on clicked"):
            await answer_with_card(
                interaction.client.fights, messages, reply, game.revision, has_whispers=bool(whispers)
            )
        if reply.usable and messages.may_post_through(reply):
            messages.traffic.latest[interaction.channel_id or 0] = reply
        with delivery.showing_soon(live):
            if card is not None:
                await whisper(interaction, card, replace=True)
            if whispers or not reply.answered:
                await whisper(interaction, Card(tuple(whispers)) if whispers else DONE)
    finally:
        if reply.usable and game.is_gm:
            messages.traffic.gm = reply
        delivery.show(live)
    gm = messages.traffic.gm
    if gm and gm.usable and game.fight.table.has_gm(gm.interaction.user.id) and (card := put_off_card(game)):
        await gm.show(Payload(render(card, live.place.id)))
