"""The ruleset, house rules and definitions that a server's new encounters start with."""

from bot.rulebook import ServerRules
from bot.rules.definitions.reader import Written
from bot.ui.kit import Interaction, guild_of, saved_documents

_KIND = "rule default"
DEFINITION = "definition"


async def saved_definitions(interaction: Interaction) -> dict[str, Written]:
    return await saved_documents(interaction, DEFINITION, Written)


async def server_rules(interaction: Interaction) -> ServerRules:
    switches = await saved_documents(interaction, _KIND, str)
    return ServerRules(switches, [each.definition for each in (await saved_definitions(interaction)).values()])


async def set_server_rule(interaction: Interaction, rule: str, value: str) -> None:
    await interaction.client.documents.put(guild_of(interaction), _KIND, rule, value)


async def forget_server_rule(interaction: Interaction, rule: str) -> None:
    await interaction.client.documents.delete(guild_of(interaction), _KIND, rule)
