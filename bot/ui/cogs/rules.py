"""/rules."""

from discord import app_commands

from bot import rulebook
from bot.abilities.definition import Definition
from bot.engine.command import controlled, owned
from bot.refusal import Refusal
from bot.rules import registry
from bot.rules.definitions import switch
from bot.table.rule_change import SetRule
from bot.ui import homebrew, suggest
from bot.ui.commands import GroupCog
from bot.ui.kit import Interaction, announce, look, route, run, whisper
from bot.ui.server_rules import set_server_rule
from bot.views.card import MOST_CHOICES
from bot.views.rulebook import rules_card


async def house_rules(interaction: Interaction, typed: str) -> suggest.Choices:
    own = (f"{switch.PREFIX} {each.name}" for each in await homebrew.switchable(interaction))
    return suggest.choices([*((name, rule.summary) for name, rule in registry.house_rules.items()), *own], typed)


async def _rule_names(interaction: Interaction, typed: str) -> suggest.Choices:
    return [*suggest.choices([rulebook.RULESET], typed), *await house_rules(interaction, typed)][:MOST_CHOICES]


async def rule_values(interaction: Interaction, typed: str) -> suggest.Choices:
    rule = interaction.namespace.rule or ""
    try:
        if rule and rulebook.definition_named(rule, "", await homebrew.switchable(interaction)):
            return suggest.choices((switch.ON, switch.OFF), typed)
        return suggest.choices(rulebook.values_of(rulebook.rule_named(rule)), typed)
    except Refusal:
        return []


async def _switch(interaction: Interaction, definition: Definition, *, on: bool, server: bool) -> None:
    if not server:
        await run(interaction, switch.SwitchDefinition(definition, on))
        return
    await homebrew.switch_for_the_server(interaction, definition, on=on)
    words = f"New encounters on this server will have {definition.name} {switch.ON if on else switch.OFF}."
    await (announce if switch.is_public(None, definition) else whisper)(interaction, words)


class RulesCog(GroupCog, group_name="rules", group_description="The ruleset and house rules"):
    @app_commands.command(name="set", description="Change a rule for this encounter, or the server's default")
    @app_commands.describe(
        rule="Which rule", value="Its new value", server="Set it for every new encounter on this server"
    )
    @app_commands.autocomplete(rule=_rule_names, value=rule_values)
    async def set_rule(self, interaction: Interaction, rule: str, value: str, server: bool = False) -> None:
        if own := rulebook.definition_named(rule, value, await homebrew.switchable(interaction, rule)):
            await _switch(interaction, own, on=rulebook.is_on(own, value), server=server)
            return
        name = rulebook.rule_named(rule)
        setting = rulebook.value_named(name, value)
        if not server:
            await run(interaction, SetRule(name, setting))
            return
        await homebrew.require_sets_defaults(interaction)
        await set_server_rule(interaction, name, setting)
        await announce(interaction, f"New encounters on this server will have {name} {setting}.")

    @app_commands.command(description="What each reaction does at this table, with your own numbers")
    @app_commands.describe(who="Whose numbers")
    @app_commands.autocomplete(who=suggest.own_combatants)
    async def show(self, interaction: Interaction, who: str | None = None) -> None:
        game = await (look(interaction) if who else homebrew.game_here(interaction))
        mine = [controlled(game, who)] if who else owned(game) or (game.active if game.is_gm else [])
        await whisper(
            interaction, rules_card(game, next(iter(mine), None), for_a_gm=await homebrew.is_a_gm(interaction))
        )

    @route("rules")
    async def rules_clicked(self, interaction: Interaction, who: int) -> None:
        game = await look(interaction)
        await whisper(interaction, rules_card(game, controlled(game, who)))
