"""/gm."""

import discord
from discord import app_commands

from bot.refusal import Refusal
from bot.rules.initiative.order_commands import JumpToTurn
from bot.storage import left_out
from bot.storage.documents import GM_ROLE
from bot.table.gm.appointment import NameCoGm, Transfer
from bot.table.gm.numbers import NUMBERS, SetNumber
from bot.table.gm.overrides import Allow, CancelAttack, GiveReactions, allowable
from bot.text import shortened
from bot.ui import suggest
from bot.ui.commands import GroupCog
from bot.ui.descriptions import TARGETS
from bot.ui.kit import Interaction, actor_of, announce, guild_of, peek, run, whisper


def name_of(person: discord.Member | discord.User) -> str:
    if person.bot:
        raise Refusal("That is a bot. Choose a person.")
    return shortened(person.display_name) or person.name


async def _reactions(interaction: Interaction, typed: str) -> suggest.Choices:
    game = await peek(interaction)
    return suggest.choices((reaction.label for reaction in allowable(game)), typed) if game else []


class GmCog(GroupCog, group_name="gm", group_description="The GM's last word"):
    @app_commands.command(
        name="set", description="Set any number: hit points, AC, a save, DR, initiative, side, the round"
    )
    @app_commands.describe(
        what="Which number", value="Its new value, such as 12, or 5/magic for DR", who="Whose; by default whoever is up"
    )
    @app_commands.autocomplete(what=suggest.among(NUMBERS), who=suggest.combatants)
    async def set_number(self, interaction: Interaction, what: str, value: str, who: str | None = None) -> None:
        await run(interaction, SetNumber(who, what, value))

    @app_commands.command(description="Give a reaction back, or take one")
    @app_commands.describe(who=TARGETS, change="How many to give; -1 takes one. By default 1")
    @app_commands.autocomplete(who=suggest.several)
    async def reactions(self, interaction: Interaction, who: str, change: int = 1) -> None:
        await run(interaction, GiveReactions(who, change))

    @app_commands.command(description="Allow once a reaction that the rules refuse, in the open window or the next")
    @app_commands.describe(who="Who may react", reaction="Which reaction")
    @app_commands.autocomplete(who=suggest.combatants, reaction=_reactions)
    async def allow(self, interaction: Interaction, who: str, reaction: str) -> None:
        await run(interaction, Allow(who, reaction))

    @app_commands.command(description="Cancel the attack in progress, and give back the reactions spent on it")
    async def cancel(self, interaction: Interaction) -> None:
        await run(interaction, CancelAttack())

    @app_commands.command(description="Jump to somebody's turn in this round")
    @app_commands.describe(who="Whose turn it is to be")
    @app_commands.autocomplete(who=suggest.combatants)
    async def turn(self, interaction: Interaction, who: str) -> None:
        await run(interaction, JumpToTurn(who))

    @app_commands.command(description="Name a co-GM for this encounter, or remove one")
    @app_commands.describe(user="Who", remove="Make them a player again")
    async def cogm(self, interaction: Interaction, user: discord.Member, remove: bool = False) -> None:
        await run(interaction, NameCoGm(user.id, name_of(user), remove))

    @app_commands.command(description="Hand this encounter to another GM")
    @app_commands.describe(user="The new GM")
    async def transfer(self, interaction: Interaction, user: discord.Member) -> None:
        await run(interaction, Transfer(user.id, name_of(user)))

    @app_commands.command(description="Choose the role whose members are GMs in every encounter on this server")
    @app_commands.describe(role="The role; leave it out to see the present one", clear="Have no GM role")
    async def role(self, interaction: Interaction, role: discord.Role | None = None, clear: bool = False) -> None:
        guild, documents = guild_of(interaction), interaction.client.documents
        if role is None and not clear:
            held = await documents.gm_role(guild)
            present = interaction.guild.get_role(held) if held and interaction.guild else None
            none = "There is no GM role."
            if left_out.named(GM_ROLE.kind, GM_ROLE.name):
                none = "The GM role is damaged in the bot's database, so there is none. Set it again, or clear it."
            await whisper(interaction, f"The GM role is {shortened(present.name)}." if present else none)
            return
        if not (await actor_of(interaction)).manager:
            raise Refusal("Changing the GM role needs Manage Server. For one encounter, use /gm cogm.")
        if role is None:
            await documents.delete(guild, "server", "gm_role")
            await announce(interaction, "This server no longer has a GM role.")
        elif clear:
            raise Refusal("Give a role or clear, not both.")
        else:
            await documents.put(guild, "server", "gm_role", role.id)
            await announce(interaction, f"Members of {shortened(role.name)} are now GMs in every encounter here.")
