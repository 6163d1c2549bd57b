"""/orders, its panel, and the answers that reach past a window."""

from discord import app_commands

from bot.engine.command import controlled, find_all
from bot.engine.commands.answers import WhichOne
from bot.engine.game import Game
from bot.refusal import Refusal
from bot.storage.characters import Character, Saved
from bot.tactics.orders.ahead import AnswerAhead, FocusOn, TakeBackPass
from bot.tactics.orders.commands import ANYONE, GiveOrders, OrdersChange, allies_named
from bot.tactics.orders.names import every_order, known_orders, order_named
from bot.tactics.orders.policy import ALL, POLICIES, Orders, Policy
from bot.text import listed, pick
from bot.ui import suggest
from bot.ui.commands import Cog
from bot.ui.kit import Interaction, chosen, guild_of, look, own_fight, peek, picked, route, run, whisper
from bot.ui.library.context import library_of
from bot.ui.preferences import tell_encounters
from bot.views.card import MOST_CHOICES, Card, small
from bot.views.orders import label_of, orders_card, saved_orders_card
from bot.views.parts.orders import for_whom


def _is_theirs(character: Character, user: int) -> bool:
    return (character.owner_id or character.created_by) == user


async def _saved_characters(interaction: Interaction) -> list[Character]:
    everyone = await interaction.client.characters.listed(guild_of(interaction))
    return [character for character in everyone if _is_theirs(character, interaction.user.id)]


async def _suggest_who(interaction: Interaction, typed: str) -> suggest.Choices:
    if await own_fight(interaction):
        return await suggest.own_combatants(interaction, typed)
    return suggest.choices((character.name for character in await _saved_characters(interaction)), typed)


async def _suggest_reaction(interaction: Interaction, typed: str) -> suggest.Choices:
    game = await peek(interaction)
    names = known_orders(game) if game else every_order()
    return suggest.choices([(ALL, "every reaction"), *(label_of(name, game) for name in names)], typed)


async def _suggest_allies(interaction: Interaction, typed: str) -> suggest.Choices:
    return [*suggest.choices([ANYONE], typed), *(await suggest.several(interaction, typed))[: MOST_CHOICES - 1]]


def _pick_character(theirs: list[Character], typed: str | None) -> Character:
    if not theirs:
        raise Refusal("You have nobody to give orders to. Use /join in a fight, or save a character with /character.")
    if typed:
        return pick(typed, theirs, lambda character: character.name, "saved character of yours")
    played = [character for character in theirs if character.owner_id] or theirs
    if len(played) > 1:
        raise Refusal(f"Say who you mean: {listed([character.name for character in played], 'or')}.")
    return played[0]


async def _apply(interaction: Interaction, keys: list[int], change: OrdersChange) -> None:
    """Make the change, if it is one, and show the panel."""

    def panel(game: Game) -> Card:
        card = orders_card(game, controlled(game, keys[0]), change.name)
        if len(keys) == 1 or change.is_empty:
            return card
        others = listed([game.get(key).name for key in keys[1:]], most=6)
        return Card((*card.body, small(f"Also changed for {others}.")), card.live)

    if keys[0] < 0:
        await _apply_to_saved(interaction, -keys[0], change)
    elif change.is_empty:
        await whisper(interaction, panel(await look(interaction)), replace=True)
    else:
        await run(interaction, GiveOrders(tuple(keys), change), private=panel)


async def _apply_to_saved(interaction: Interaction, character_id: int, change: OrdersChange) -> None:
    library = await library_of(interaction)

    async def load() -> Saved:
        saved = await library.load(character_id)
        if not _is_theirs(saved.character, interaction.user.id):
            raise Refusal("That character is no longer among yours.")
        return saved

    def where_it_fights(game: Game) -> GiveOrders | None:
        there = tuple(who.id for who in game.fight.combatants if who.character == character_id)
        return GiveOrders(there, change) if there else None

    await load()
    if not change.is_empty:
        await tell_encounters(interaction, where_it_fights)
        async with interaction.client.fights.custody.lock(library.guild):
            kept = (await load()).kept
            kept.note(Orders).given = change.applied_to(kept.peek(Orders)).given
            await library.store.keep_all(library.guild, {character_id: kept})
    (character, sheet, kept), _ = await library.as_it_stands(await load())
    card = saved_orders_card(
        character_id, character.name, sheet, kept.peek(Orders), change.name, is_monster=not character.owner_id
    )
    await whisper(interaction, card, replace=True)


class OrdersCog(Cog):
    @app_commands.command(description="Standing orders: have reactions answered for you. With no options, a panel")
    @app_commands.describe(
        reaction="Which reaction (default: all of them)",
        policy="smart spends a reaction where it saves more than it would if kept",
        who="Whose orders. The GM may name a side or a group. Outside a fight, a saved character",
        reserve="Reactions to leave unspent",
        below="Apply only below this percentage of hit points; 100 for no limit",
        allies="Help only these, with commas between, or anyone",
    )
    @app_commands.autocomplete(reaction=_suggest_reaction, who=_suggest_who, allies=_suggest_allies)
    async def orders(
        self,
        interaction: Interaction,
        reaction: str | None = None,
        policy: Policy | None = None,
        who: str | None = None,
        reserve: int | None = None,
        below: int | None = None,
        allies: str | None = None,
    ) -> None:
        game = await own_fight(interaction)
        name = order_named(reaction, game) if reaction else "aid" if allies else ALL
        change = OrdersChange(name, policy, reserve, below, allies_named(allies, game) if allies else None)
        if game:
            keys = [each.id for each in (find_all(game, who) if who and game.is_gm else [controlled(game, who)])]
        else:
            keys = [-_pick_character(await _saved_characters(interaction), who).id]
        await _apply(interaction, keys, change)

    @route("orders")
    async def show_orders(self, interaction: Interaction, key: int) -> None:
        await _apply(interaction, [key], OrdersChange())

    @route("orders_for")
    async def orders_for(self, interaction: Interaction, key: int) -> None:
        await _apply(interaction, [key], OrdersChange(order_named(chosen(interaction)[0], await peek(interaction))))

    @route("preset")
    async def preset(self, interaction: Interaction, key: int, name: str) -> None:
        await _apply(interaction, [key], OrdersChange(preset=name))

    @route("order")
    async def order(self, interaction: Interaction, key: int, name: str, field: str) -> None:
        values = chosen(interaction)
        if field == "allies":
            change = OrdersChange(name, allies=tuple(values))
        elif field == "policy":
            change = OrdersChange(name, policy=pick(values[0], POLICIES, str, "policy"))
        elif field == "reserve":
            change = OrdersChange(name, reserve=int(values[0]))
        else:
            change = OrdersChange(name, below=int(values[0]))
        await _apply(interaction, [key], change)

    @route("ahead")
    async def ahead(self, interaction: Interaction, window: int, *who: int) -> None:
        key = chosen(interaction)[0]
        try:
            await run(interaction, AnswerAhead(window, key, who=who))
        except WhichOne as question:
            await whisper(interaction, for_whom(window, key, question.choices, own=question.own))

    @route("ahead_for")
    async def ahead_for(self, interaction: Interaction, window: int, key: str) -> None:
        await run(interaction, AnswerAhead(window, key, who=tuple(map(int, chosen(interaction)))))

    @route("ask_about")
    async def ask_about(self, interaction: Interaction, who: int) -> None:
        focusing = FocusOn(who, picked(interaction))
        await run(interaction, focusing, private=lambda game: orders_card(game, game.get(who)))

    @route("ask_again")
    async def ask_again(self, interaction: Interaction, who: int) -> None:
        await run(interaction, TakeBackPass(who), private=lambda game: orders_card(game, game.get(who)))
