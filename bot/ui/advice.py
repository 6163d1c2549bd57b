"""What somebody can do about a channel in which Discord refuses the bot."""

import discord

from bot.ui import faults

Kind = discord.ChannelType | None
"""None if the bot does not know the channel, as with a thread that is archived or that it has not been added to."""

VOICE = (discord.ChannelType.voice, discord.ChannelType.stage_voice)
THREADS = (discord.ChannelType.public_thread, discord.ChannelType.private_thread, discord.ChannelType.news_thread)

NO_BOT_SCOPE = (
    "This server has my commands but not me, so I could not close a reaction window or keep the tracker. "
    "Invite me with the link that my host gets from riposte doctor, then start again."
)
NOT_IN_THREAD = "I have not been added to this private thread. Mention me in it with an @, then start again."
NO_ATTACHING = "I may not attach the map, so it is left out. Give me Attach Files, then use /encounter status."
LOST_BACKGROUND = (
    "The map's background was damaged in the bot's database, so the map is drawn without it. "
    "Upload it again with /map background."
)
NO_PINS = "A voice channel's chat has no pins, so the tracker stays up to date but scrolls out of sight."
_NOT_A_MEMBER = (
    "I am not in that server. The fight is safe: invite me again, with the link that my host gets from riposte doctor, "
    "then use /encounter status there."
)


def remedy(error: BaseException, kind: Kind, bot: str, permissions: str = "") -> str | None:
    """An instruction with no full stop. `bot` is what to call the bot, and `permissions` all that the call needed."""
    code = faults.code_of(error)
    if code in (faults.LOCKED, faults.ARCHIVED):
        return "The thread is locked. Unlock it"
    if code == faults.AUTOMOD:
        return f"AutoMod blocked it. Rename whatever set that off, or exempt {bot} from the rule"
    if code == faults.TOO_MANY_PINS:
        return "The channel has no room for more pins. Unpin some"
    if not isinstance(error, discord.Forbidden):
        return None
    if code == faults.NO_ACCESS and kind is discord.ChannelType.private_thread:
        return f"It is a private thread. Mention {bot} in it with an @"
    if code == faults.NO_ACCESS or not permissions:
        permissions = _needed_in(kind)
    if code == faults.NO_ACCESS and kind is None:
        return f"If it is a private thread, mention {bot} in it with an @. If not, give {bot} {permissions} there"
    return f"Give {bot} {permissions} there"


def about_card(error: BaseException, client: discord.Client, guild: int, channel: int, *, panel: bool) -> str:
    """Advice for the GM about a card that cannot be shown."""
    where = "the GM panel's channel" if panel else "the encounter's channel"
    if client.get_guild(guild) is None:
        return _NOT_A_MEMBER
    if faults.code_of(error) in (faults.UNKNOWN_CHANNEL, faults.UNKNOWN_SERVER):
        fix = "Choose another with /encounter panel." if panel else "Start a new encounter in another."
        return f"I cannot find {where}: it seems to have been deleted. {fix}"
    if instruction := remedy(error, _kind_of(client, channel), "me"):
        return f"I cannot show a card in {where}. {instruction}, then use /encounter status there."
    return (
        f"Discord rejected a card in {where} (error {faults.code_of(error)}). The fight is safe: use /encounter status."
    )


def about_pin(error: BaseException, client: discord.Client, guild: int, channel: int) -> str:
    """Advice for the GM about a tracker that cannot be pinned."""
    kind = _kind_of(client, channel)
    if client.get_guild(guild) is None:
        return _NOT_A_MEMBER
    if kind in VOICE and faults.code_of(error) != faults.NO_ACCESS:
        return NO_PINS
    if instruction := remedy(error, kind, "me", "Pin Messages"):
        return f"I could not pin the tracker. {instruction}, and pin this one yourself."
    return f"I could not pin the tracker (error {faults.code_of(error)}). Pin it yourself."


def about_announcement(client: discord.Client, channel: int) -> str:
    needed = _needed_in(_kind_of(client, channel))
    return f"I could not post in this channel, so only you see this. Check that I have {needed} here."


def _needed_in(kind: Kind) -> str:
    send = "Send Messages in Threads" if kind in THREADS or kind is None else "Send Messages"
    return f"View Channel, {'Connect, ' if kind in VOICE else ''}{send}, Attach Files and Read Message History"


def _kind_of(client: discord.Client, channel: int) -> Kind:
    return getattr(client.get_channel(channel), "type", None)
