"""/prepare: building encounters in private, and starting one in a single command."""

import discord
from discord import app_commands
from msgspec.structs import replace

from bot import rulebook
from bot.engine.command import Command, require_gm
from bot.engine.commands.encounter import Begin, Start, changed
from bot.engine.play import Together
from bot.engine.state import UNTITLED, Pace
from bot.grid.geometry import parse_areas
from bot.grid.terrain import Ground, Terrain
from bot.refusal import Refusal
from bot.rules import registry
from bot.rules.definitions.switch import OFF, ON, switch_of
from bot.rules.experience import earners_among
from bot.rules.simple_templates import Templates
from bot.service.library import party_loader
from bot.service.library.draft import Draft, Placing
from bot.service.library.prepared import PreparedEncounters, begins, prepared_monster
from bot.table.prepared import Deploy, Prepared, as_set_up, place_named
from bot.text import checked_line, keyword, pick, seconds_in
from bot.ui import homebrew, kit, suggest
from bot.ui.cogs.encounter import PACE, Monsters
from bot.ui.cogs.rules import house_rules, rule_values
from bot.ui.commands import GroupCog
from bot.ui.kit import Interaction, chosen, look, route, whisper
from bot.ui.library import context, intake, options
from bot.ui.library.prepared_cards import key_of, outdated_line, prepared_card, prepared_list
from bot.ui.preferences import preferences_of
from bot.ui.server_rules import server_rules
from bot.views.card import MOST_CHOICES, Button, Card, row

_WHICH = "One of your prepared encounters"
_WHICH_OR_NEW = "One of your prepared encounters, or a name for a new one"
_PLACE = "a square such as C4, or an area such as C4:E6"


async def encounters(interaction: Interaction, typed: str) -> suggest.Choices:
    return suggest.choices(await (await context.prepared_of(interaction)).names(), typed)


async def _encounters_or_new(interaction: Interaction, typed: str) -> suggest.Choices:
    found = await encounters(interaction, typed)
    begun = [keyword(choice.value) for choice in found if begins(typed, choice.value)]
    if begun and keyword(typed) not in begun:
        return [*found[: MOST_CHOICES - 1], *suggest.choices([(f'"{typed.strip()}"', "a new encounter")], "")]
    return found


async def _monsters(interaction: Interaction, typed: str) -> suggest.Choices:
    prepared = await (await context.prepared_of(interaction)).named(interaction.namespace.encounter or "")
    monsters = prepared.monsters if prepared else []
    return suggest.choices(
        ((planned.name, f"×{planned.count}" if planned.count > 1 else "") for planned in monsters), typed
    )


async def _show(interaction: Interaction, plans: PreparedEncounters, prepared: Prepared) -> None:
    rehearsal = party_loader.trial_start(prepared, plans.library.actor, await server_rules(interaction))
    outdated = [planned for planned, _ in await plans.outdated(prepared)]
    await whisper(interaction, prepared_card(prepared, rehearsal, outdated, await _party_levels(interaction, plans)))


async def _party_levels(interaction: Interaction, plans: PreparedEncounters) -> list[int]:
    """Of the party in this channel's fight, or else of the last party."""
    game = await kit.peek(interaction)
    if game and game.is_gm and (party := earners_among(game.fight.combatants)):
        return [game.sheet(who).hit_dice for who in party]
    return [arrival.sheet.hit_dice for arrival in (await party_loader.last_party(plans.library, None)).arrivals]


async def _put(interaction: Interaction, plans: PreparedEncounters, prepared: Prepared) -> None:
    await plans.put(prepared)
    await _show(interaction, plans, prepared)


async def _name_by_key(plans: PreparedEncounters, key: str) -> str:
    name = next((name for name in await plans.names() if key_of(name) == key), None)
    if name is None:
        raise Refusal("That prepared encounter has been deleted.")
    return name


async def by_key(plans: PreparedEncounters, key: str) -> Prepared:
    return await plans.find(await _name_by_key(plans, key))


async def _start(
    interaction: Interaction, plans: PreparedEncounters, prepared: Prepared, party: bool, *then: Command
) -> None:
    library, gm = plans.library, interaction.user.id
    called = await party_loader.last_party(library, None) if party else party_loader.LoadedParty()
    fight = party_loader.blank_fight(prepared, gm, await server_rules(interaction))
    people = [gm, *(arrival.owner for arrival in called.arrivals)]
    deploy = Deploy(prepared, tuple(called.arrivals), await preferences_of(interaction.client, library.guild, people))
    await kit.start(interaction, fight, Together((deploy, *then)))
    if outdated := await plans.outdated(prepared):
        called.remarks.append(outdated_line([planned for planned, _ in outdated]))
    if called.remarks:
        await whisper(interaction, Card(tuple(called.remarks)))


class PrepareCog(GroupCog, group_name="prepare", group_description="Build encounters in private, to start later"):
    @app_commands.command(
        description="Add a monster to a prepared encounter; with no monster or file, paste its stat block"
    )
    @app_commands.describe(
        encounter=_WHICH_OR_NEW,
        monster="One from the library or the bestiary",
        template=options.TEMPLATE,
        file=options.FILE,
        side="By default foes",
        square=f"Where on the map: {_PLACE}",
        **options.PLACING,
    )
    @app_commands.autocomplete(encounter=_encounters_or_new, monster=context.any_creature, side=options.sides)
    async def add(
        self,
        interaction: Interaction,
        encounter: str,
        monster: str | None = None,
        file: discord.Attachment | None = None,
        name: str | None = None,
        count: int = 1,
        side: str | None = None,
        group: bool = False,
        hidden: bool = False,
        square: str | None = None,
        template: Templates | None = None,
    ) -> None:
        placing = context.checked_placing(
            Placing(name, count, side, None, group, hidden, square and place_named(square))
        )
        plans = await context.prepared_of(interaction)
        prepared = await plans.find_or_begin(encounter)
        if monster and file:
            raise Refusal("Give a file or a monster from the library, not both.")
        context.check_template(template, monster)
        if monster:
            (character, sheet, kept), warnings = await (await context.creatures_of(interaction)).find(monster, template)
            prepared.monsters.append(
                prepared_monster(sheet, character.id or None, party_loader.template(kept), placing)
            )
            await _put(interaction, plans, prepared)
            if warnings:
                await whisper(interaction, Card(warnings))
        else:
            draft = Draft(interaction.id, "library", placing=placing, encounter=prepared.name)
            await intake.begin(interaction, draft, file)

    @app_commands.command(description="Take a monster and its copies out of a prepared encounter")
    @app_commands.describe(encounter=_WHICH, monster="Which monster")
    @app_commands.autocomplete(encounter=encounters, monster=_monsters)
    async def remove(self, interaction: Interaction, encounter: str, monster: str) -> None:
        plans = await context.prepared_of(interaction)
        prepared = await plans.find(encounter)
        latest = pick(monster, reversed(prepared.monsters), lambda planned: planned.name, "monster in it")
        prepared.monsters = [planned for planned in prepared.monsters if planned is not latest]
        await _put(interaction, plans, prepared)

    @app_commands.command(description="Set a prepared encounter's ruleset, house rules and settings")
    @app_commands.describe(
        encounter=_WHICH_OR_NEW,
        ruleset="Which reaction rules",
        window="How long reactions may take: 30s, 5m, 24h, up to 7d",
        monsters="How the GM's combatants react: by themselves (auto), by asking the GM, or never",
        is_open="Show the players every monster's numbers",
        rule="A house rule to set",
        value="That rule's value",
        pace=PACE,
    )
    @app_commands.rename(is_open="open")
    @app_commands.autocomplete(
        encounter=_encounters_or_new,
        ruleset=suggest.among(registry.rulesets),
        rule=house_rules,
        value=rule_values,
    )
    async def settings(
        self,
        interaction: Interaction,
        encounter: str,
        ruleset: str | None = None,
        window: str | None = None,
        monsters: Monsters | None = None,
        is_open: bool | None = None,
        rule: str | None = None,
        value: str | None = None,
        pace: Pace | None = None,
    ) -> None:
        if bool(rule) != bool(value):
            raise Refusal("Give a rule together with its value.")
        plans = await context.prepared_of(interaction)
        prepared = await plans.find_or_begin(encounter)
        given = {"window": seconds_in(window) if window else None, "monsters": monsters, "open": is_open, "pace": pace}
        prepared.settings = changed(prepared.settings, given)
        server = await server_rules(interaction)
        if (
            rule
            and value
            and (own := rulebook.definition_named(rule, value, await homebrew.switchable(interaction, rule)))
        ):
            prepared.rules[switch_of(own.name)], rule = ON if rulebook.is_on(own, value) else OFF, None
            server.settings(prepared.rules)
        for name, typed in ((rulebook.RULESET, ruleset), (rule and rulebook.rule_named(rule), value)):
            if name and typed:
                prepared.rules[name] = rulebook.value_named(name, typed)
        await _put(interaction, plans, prepared)

    @app_commands.command(name="map", description="Give a prepared encounter a map, or change it")
    @app_commands.describe(
        encounter=_WHICH_OR_NEW,
        width="Squares across",
        height="Squares down",
        background="An image to lay under the squares",
        party=f"Where the party starts: {_PLACE}",
    )
    @app_commands.autocomplete(encounter=_encounters_or_new)
    async def set_map(
        self,
        interaction: Interaction,
        encounter: str,
        width: int | None = None,
        height: int | None = None,
        background: discord.Attachment | None = None,
        party: str | None = None,
    ) -> None:
        plans = await context.prepared_of(interaction)
        prepared = await plans.find_or_begin(encounter)
        if prepared.terrain is None and None in (width, height):
            raise Refusal(f"{prepared.name} has no map yet. Give its width and height.")
        old = prepared.terrain or Terrain(0, 0)
        across, down = old.width if width is None else width, old.height if height is None else height
        terrain = replace(old, width=across, height=down, rows=tuple(line[:across] for line in old.rows[:down]))
        terrain.check()
        prepared.terrain, prepared.party_at = terrain, place_named(party) if party else prepared.party_at
        plans.check(prepared)
        if background:
            prepared.terrain = replace(terrain, background=await options.stored_background(interaction, background))
        await _put(interaction, plans, prepared)

    @app_commands.command(description="Add or clear walls and difficult terrain on a prepared map")
    @app_commands.describe(encounter=_WHICH, area="C4, C4:E6, or several with commas between", kind="What is there")
    @app_commands.autocomplete(encounter=encounters)
    async def terrain(self, interaction: Interaction, encounter: str, area: str, kind: Ground) -> None:
        plans = await context.prepared_of(interaction)
        prepared = await plans.find(encounter)
        if prepared.terrain is None:
            raise Refusal(f"{prepared.name} has no map. Give it one with /prepare map.")
        prepared.terrain = prepared.terrain.painted(parse_areas(area), kind)
        await _put(interaction, plans, prepared)

    @app_commands.command(description="Save this channel's encounter as it is set up: monsters, map and settings")
    @app_commands.describe(name="What to save it as; by default its title", overwrite="Replace one of that name")
    @app_commands.autocomplete(name=encounters)
    async def save(self, interaction: Interaction, name: str | None = None, overwrite: bool = False) -> None:
        game, plans = await look(interaction, ended=True), await context.prepared_of(interaction)
        require_gm(game, "save the encounter, which holds the monsters' secrets")
        title = checked_line(name or game.fight.name)
        if not overwrite and await plans.named(title):
            raise Refusal(f"You have already prepared one called {title}. Give another name, or set overwrite.")
        await _put(interaction, plans, as_set_up(game, title))

    @app_commands.command(name="list", description="List your prepared encounters")
    async def list_encounters(self, interaction: Interaction) -> None:
        await self.list_page(interaction, 0)

    @app_commands.command(description="See a prepared encounter, with its map")
    @app_commands.describe(encounter=_WHICH)
    @app_commands.autocomplete(encounter=encounters)
    async def show(self, interaction: Interaction, encounter: str) -> None:
        plans = await context.prepared_of(interaction)
        await _show(interaction, plans, await plans.find(encounter))

    @app_commands.command(description="Delete a prepared encounter")
    @app_commands.describe(encounter=_WHICH)
    @app_commands.autocomplete(encounter=encounters)
    async def delete(self, interaction: Interaction, encounter: str) -> None:
        name = await (await context.prepared_of(interaction)).full_name(encounter)
        confirm = row(Button("Delete", "prepared_delete", (key_of(name),), "danger"))
        await whisper(interaction, Card((f"Delete {name} for good? Its monsters stay in the library.",), (confirm,)))

    @app_commands.command(description="Start a prepared encounter here, with the last party in it")
    @app_commands.describe(
        encounter=_WHICH,
        party="Bring back the characters of the last fight (the default)",
        title="What the players see on the tracker; by default the encounter's name",
        begin="Begin the first round at once",
    )
    @app_commands.autocomplete(encounter=encounters)
    async def start(
        self,
        interaction: Interaction,
        encounter: str,
        party: bool = True,
        title: str | None = None,
        begin: bool = False,
    ) -> None:
        plans = await context.prepared_of(interaction)
        await _start(
            interaction, plans, await plans.find(encounter), party, Start(title), *([Begin()] if begin else [])
        )

    @route("prepared_list")
    async def list_page(self, interaction: Interaction, page: int) -> None:
        await whisper(interaction, await prepared_list(await context.prepared_of(interaction), page), replace=True)

    @route("prepared_show")
    async def show_chosen(self, interaction: Interaction) -> None:
        plans = await context.prepared_of(interaction)
        await _show(interaction, plans, await by_key(plans, chosen(interaction)[0]))

    @route("draft_prepared")
    async def show_after_import(self, interaction: Interaction, draft_id: int) -> None:
        async with context.opened(interaction, draft_id) as draft:
            plans = await context.prepared_of(interaction)
            await _show(interaction, plans, await by_key(plans, key_of(draft.encounter)))

    @route("prepared_update")
    async def update_clicked(self, interaction: Interaction, key: str) -> None:
        plans = await context.prepared_of(interaction)
        prepared = await by_key(plans, key)
        for planned, sheet in await plans.outdated(prepared):
            planned.sheet = sheet
        await _put(interaction, plans, prepared)

    @route("prepared_delete")
    async def delete_confirmed(self, interaction: Interaction, key: str) -> None:
        plans = await context.prepared_of(interaction)
        name = await _name_by_key(plans, key)
        await plans.delete(name)
        await whisper(interaction, f"{name} is deleted.", replace=True)

    @route("prepared_start")
    async def start_clicked(self, interaction: Interaction, key: str, party: int) -> None:
        plans = await context.prepared_of(interaction)
        """The button cannot ask for a title, and the name that the GM filed it under may give the plot away."""
        await _start(interaction, plans, await by_key(plans, key), bool(party), Start(UNTITLED))
