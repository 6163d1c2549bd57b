"""Which saved characters a command means when it is given between fights."""

from contextlib import suppress

from bot import limits
from bot.refusal import Refusal
from bot.service.library.access import Library, Scope
from bot.storage import left_out
from bot.storage.characters import Saved
from bot.storage.errors import Damaged
from bot.text import keyword, listed, names_in, pick

EVERYONE = ("party", "all")


async def party_in_reach(library: Library, *, helping: bool = False) -> list[Saved]:
    """The last party for its GM, or a member who is `helping`. Else a player's part of it, or all their own."""
    party, me = await library.last_party(), library.actor.id
    members = party.characters if party else []
    if not (party and (library.actor.gm_role or party.table.has_gm(me))):
        own = [character.id for character in await library.listed("own")]
        in_it = [character for character in own if character in members]
        members = members if helping and in_it else in_it or own
    found = await library.store.load_all(library.guild, members)
    return [found[key] for key in sorted(found) if found[key].character.owner_id]


async def only_character(library: Library) -> Saved:
    own = await library.listed("own")
    if len(own) != 1:
        names = listed([character.name for character in own], "or")
        raise Refusal(f"Say who you mean: {names}." if own else "You have no saved character. Use /character.")
    return await library.load(own[0].id)


async def called(library: Library, typed: str, scope: Scope, *, helping: bool = False) -> list[Saved]:
    """One name, several with commas between, or the party."""
    party = await party_in_reach(library, helping=helping)
    party.sort(key=lambda saved: saved.character.owner_id != library.actor.id)
    if keyword(typed) in EVERYONE and party:
        return party
    names = names_in(typed, ())
    if len(names) > 1:
        known = [*(saved.character for saved in party), *await library.listed(scope)]
        names = names_in(typed, (character.name for character in known))
    if len(distinct := {keyword(name): name for name in names or [typed]}) > limits.COMBATANTS:
        raise Refusal(f"A list can have at most {limits.COMBATANTS} names.")
    found = [await _one(library, name, scope, party) for name in distinct.values()]
    return list({saved.character.id: saved for saved in found}.values())


async def _one(library: Library, typed: str, scope: Scope, party: list[Saved]) -> Saved:
    """The party comes first, as its members may be named by people who cannot find them in the library."""
    exact = [saved for saved in party if keyword(saved.character.name) == keyword(typed)]
    if not (exact and exact[0].character.owner_id == library.actor.id):
        left_out.refuse("character", typed)
    if exact:
        return exact[0]
    try:
        saved = await library.find(typed, scope)
    except Damaged:
        raise
    except Refusal:
        with suppress(Refusal):
            return pick(typed, party, lambda saved: saved.character.name, "character")
        raise
    if saved not in party:
        library.require_change(saved.character)
    return saved
