"""A server's own definitions: where they are kept, who may change them, and which each person may read."""

from collections.abc import Callable, Collection

from bot import limits
from bot.abilities.definition import Definition
from bot.engine.game import Game
from bot.engine.state import Fight, Table
from bot.refusal import Refusal
from bot.rulebook import rulebook
from bot.rules import registry
from bot.rules.abilities.action import key_of
from bot.rules.definitions import switch
from bot.rules.definitions.reader import Written
from bot.storage import left_out
from bot.text import keyword
from bot.ui.kit import Interaction, actor_of, guild_of, peek, whisper
from bot.ui.library.context import library_of
from bot.ui.server_rules import DEFINITION, forget_server_rule, saved_definitions, server_rules, set_server_rule
from bot.views.card import Card
from bot.views.homebrew import Standing, definition_card, described, list_card


async def sets_defaults(interaction: Interaction) -> bool:
    actor = await actor_of(interaction)
    return actor.manager or actor.gm_role


async def require_sets_defaults(interaction: Interaction) -> None:
    if not await sets_defaults(interaction):
        raise Refusal(
            "The server's defaults need Manage Server or the GM role. Leave out server to set it for one fight."
        )


async def is_a_gm(interaction: Interaction) -> bool:
    return await sets_defaults(interaction) or (await library_of(interaction)).is_gm


async def require_a_gm(interaction: Interaction) -> None:
    if not await is_a_gm(interaction):
        raise Refusal(
            "Homebrew is for the GM of this channel's latest encounter, the GM role, and anyone with Manage Server."
            " /rules show and /lookup tell you of what is on."
        )


async def _require_right_to_change(interaction: Interaction, names: list[str]) -> None:
    """Anyone can become a GM by starting an encounter, so that is not enough to change every table's rules."""
    await require_a_gm(interaction)
    on = {keyword(each.name) for each in (await server_rules(interaction)).settings().definitions}
    if (name := next((name for name in names if keyword(name) in on), None)) and not await sets_defaults(interaction):
        raise Refusal(f"{name} is on for the whole server, so changing it needs Manage Server or the GM role.")


async def saved(interaction: Interaction, key: int) -> Written:
    await require_a_gm(interaction)
    kept = (await saved_definitions(interaction)).values()
    if (found := next((each for each in kept if key_of(each.key) == key), None)) is None:
        raise Refusal("That has been deleted. An encounter that has it keeps it, until /rules set switches it off.")
    return found


async def keep(interaction: Interaction, written: list[Written]) -> None:
    await _require_right_to_change(interaction, [each.definition.name for each in written])
    if len({*await saved_definitions(interaction), *(each.key for each in written)}) > limits.DEFINITIONS:
        raise Refusal(f"A server can keep {limits.DEFINITIONS} definitions. Delete one in /homebrew list, then retry.")
    await interaction.client.documents.put_all(guild_of(interaction), DEFINITION, {each.key: each for each in written})


async def delete(interaction: Interaction, written: Written) -> None:
    await _require_right_to_change(interaction, [written.definition.name])
    await forget_server_rule(interaction, switch.switch_of(written.key))
    await interaction.client.documents.delete(guild_of(interaction), DEFINITION, written.key)


async def switch_for_the_server(interaction: Interaction, definition: Definition, *, on: bool) -> None:
    await require_sets_defaults(interaction)
    if keyword(definition.name) not in await saved_definitions(interaction):
        raise Refusal(f"{definition.name} has been deleted, and only this encounter still has it.")
    switch.switched((await server_rules(interaction)).settings(), definition, on=on)
    await set_server_rule(interaction, switch.switch_of(definition.name), switch.ON if on else switch.OFF)


def in_fight(game: Game | None) -> dict[str, Definition]:
    return {keyword(each.name): each for each in game.fight.settings.definitions} if game else {}


def refuse_damaged(typed: str, sound: Collection[str]) -> None:
    """Only for a GM, as the refusal confirms the name. A fight's own copy of a damaged one is `sound`."""
    if keyword(typed) not in sound:
        left_out.refuse(DEFINITION, typed)


async def switchable(interaction: Interaction, *wanted: str) -> list[Definition]:
    """For a GM: the saved ones, and any that this channel's fight has kept since they were deleted."""
    if not await is_a_gm(interaction):
        return list((await readable(interaction)).values())
    kept = {key: each.definition for key, each in (await saved_definitions(interaction)).items()}
    known = in_fight(await peek(interaction)) | kept
    sound = {*known, *map(keyword, registry.house_rules)}
    for rule in wanted:
        refuse_damaged(keyword(rule).removeprefix(switch.PREFIX).strip(), sound)
    return list(known.values())


async def readable(interaction: Interaction) -> dict[str, Definition]:
    """As this channel's fight has them. A GM reads all that the server keeps, and a player those that are on."""
    game, server = await peek(interaction), await server_rules(interaction)
    if await is_a_gm(interaction):
        return {keyword(each.name): each for each in server.definitions} | in_fight(game)
    on = game.fight.settings.definitions if game else server.settings().definitions
    return {keyword(each.name): each for each in on if switch.is_public(game, each)}


async def game_here(interaction: Interaction) -> Game:
    """This channel's fight, or else an empty one under the server's rules, of which nobody is the GM."""
    if game := await peek(interaction):
        return game
    return Game(Fight(Table(interaction.user.id), settings=(await server_rules(interaction)).settings()), {}, rulebook)


async def _standings(interaction: Interaction) -> Callable[[Game | None, Definition], Standing]:
    on = {keyword(each.name) for each in (await server_rules(interaction)).settings().definitions}
    is_real = await peek(interaction) is not None
    return lambda game, each: Standing(
        in_fight(game if is_real else None).get(keyword(each.name)), keyword(each.name) in on
    )


async def card_maker(interaction: Interaction, definition: Definition, remark: str = "") -> Callable[[Game], Card]:
    """A GM's card of a saved definition, for the fight as a command leaves it."""
    standing, defaults = await _standings(interaction), await sets_defaults(interaction)
    return lambda game: definition_card(
        definition, game, standing(game, definition), sets_defaults=defaults, remark=remark
    )


async def show(interaction: Interaction, definition: Definition, remark: str = "") -> None:
    card = await card_maker(interaction, definition, remark)
    await whisper(interaction, card(await game_here(interaction)), replace=True)


async def list_of(interaction: Interaction, remark: str = "") -> Card:
    game, standing = await peek(interaction), await _standings(interaction)
    kept = (each.definition for each in (await saved_definitions(interaction)).values())
    return list_card([(each, standing(game, each)) for each in kept], remark)


async def reading_card(interaction: Interaction, definition: Definition) -> Card:
    lines = described(definition, await game_here(interaction), for_a_gm=await is_a_gm(interaction))
    return Card(tuple(lines))
