"""The library as one person may see it. What they may not see is, in every answer, simply not there."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.engine.game import Actor
from bot.engine.state import Fight
from bot.refusal import Refusal
from bot.service.library import search
from bot.storage import left_out, parties
from bot.storage.characters import Character, Characters, Saved
from bot.storage.database import Database
from bot.text import folded, listed, shortened
from bot.views.card import MOST_CHOICES

Scope = Literal["all", "own", "monsters", "characters", "changeable"]
GONE = "That one is no longer in the library."

_NUMBERED = re.compile(r"(.+) #(\d{1,18})")
_HANDLE_DIGITS = 3
_NOUNS: dict[Scope, str] = {"own": "character of yours", "characters": "character"}


@dataclass(frozen=True)
class Library:
    database: Database
    store: Characters
    guild: int
    channel: int
    actor: Actor
    fight: Fight | None = None
    """The channel's encounter, or else its last."""

    @property
    def is_gm(self) -> bool:
        return self.actor.gm_role or bool(self.fight and self.fight.table.has_gm(self.actor.id))

    def sees(self, character: Character) -> bool:
        """Anyone can start an encounter, so being a GM gives no sight of another GM's monsters."""
        if character.owner_id is None:
            return self.may_change(character)
        return self.may_delete(character) or self.is_gm

    def may_change(self, character: Character) -> bool:
        return self.actor.gm_role or self.actor.id in (character.owner_id, character.created_by)

    def may_delete(self, character: Character) -> bool:
        return self.may_change(character) or (self.actor.manager and character.owner_id is not None)

    def require_change(self, character: Character) -> None:
        if not self.may_change(character):
            whose = "Its player, the GM who saved it for them" if character.owner_id else "The GM who saved it"
            raise Refusal(f"{character.name} is not yours to change. {whose} or anyone with the GM role can.")

    async def listed(self, scope: Scope = "all") -> list[Character]:
        bestiaries = None if self.actor.gm_role else [self.actor.id]
        monsters_of = () if scope in ("own", "characters") else bestiaries
        found = await self.store.listed(self.guild, monsters_of=monsters_of)
        if scope == "own":
            return [character for character in found if character.owner_id == self.actor.id]
        if scope == "monsters":
            return [character for character in found if character.owner_id is None]
        if scope == "changeable":
            return list(filter(self.may_change, found))
        return [character for character in found if character.owner_id is None or self.sees(character)]

    async def entry(self, character: int) -> Character:
        """As `load`, for whatever can be done with one that is damaged."""
        if found := next((each for each in await self.listed() if each.id == character), None):
            return found
        raise Refusal(GONE)

    async def load(self, character: int) -> Saved:
        saved = await self.store.load(self.guild, character)
        if saved is None:
            raise left_out.unreadable((await self.entry(character)).name)
        if not self.sees(saved.character):
            raise Refusal(GONE)
        return saved

    async def find(self, typed: str, scope: Scope = "all") -> Saved:
        return await self.load((await self.named(typed, scope)).id)

    async def named(self, typed: str, scope: Scope = "all") -> Character:
        """The entry meant by a suggestion, a name, or words that only one name holds. A slip is never guessed at."""
        known = await self.listed(scope)
        names, wanted, noun = [c.name for c in known], folded(typed), _NOUNS.get(scope, "character or monster")
        found = [c for c in known if folded(c.name) == wanted]
        if not found and (numbered := _NUMBERED.fullmatch(wanted)):
            found = [c for c in known if str(c.id).endswith(numbered[2]) and folded(c.name) == numbered[1]]
            found = [c for c in found if str(c.id) == numbered[2]] or found
        found = [c for c in found if self._is_own(c)] or found
        if not found and wanted:
            found = [known[index] for index in search.containing(typed, names, MOST_CHOICES)]
            found = [c for c in found if folded(c.name).startswith(wanted)] or found
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"“{shortened(typed)}” could be {listed(_handles(found, known), 'or', most=8)}.")
        near = [known[index] for index in search.resembling(typed, names, 3)]
        hint = f"Did you mean {listed(_handles(near, known), 'or')}?" if near else "/character list shows what is."
        raise Refusal(f"No {noun} called “{shortened(typed)}” is saved here. {hint}")

    async def suggest(self, typed: str, scope: Scope = "all") -> list[tuple[str, Character]]:
        """The likeliest, each with the text by which `find` finds it."""
        known = await self.listed(scope)
        found = [known[index] for index in search.likeliest(typed, [c.name for c in known], MOST_CHOICES)]
        return list(zip(_handles(found, known), found, strict=True))

    async def seats(self, characters: Collection[int]) -> dict[int, parties.Seat]:
        if not characters:
            return {}
        return await self.database.read(lambda connection: parties.seats(connection, self.guild, characters))

    async def last_party(self) -> parties.Party | None:
        return await self.database.read(lambda c: parties.last_party(c, self.guild, self.channel, self.actor.id))

    async def as_it_stands(self, saved: Saved) -> tuple[Saved, parties.Seat | None]:
        """The character with the wounds and wear of the fight that it is in, if any."""
        character = saved.character
        seat = (await self.seats([character.id] if character.owner_id else [])).get(character.id)
        return (saved._replace(kept=seat.kept) if seat else saved), seat

    def _is_own(self, character: Character) -> bool:
        return (character.owner_id or character.created_by) == self.actor.id


def _handles(characters: Sequence[Character], among: Sequence[Character]) -> list[str]:
    """Their names, with the end of the id where two are alike."""
    uses = Counter([character.name.casefold() for character in among])

    def handle(character: Character) -> str:
        name = character.name.casefold()
        if uses[name] == 1:
            return character.name
        own, others = str(character.id), [str(c.id) for c in among if c.name.casefold() == name and c != character]
        endings = (own[-digits:] for digits in range(_HANDLE_DIGITS, len(own)))
        return f"{character.name} #{next((e for e in endings if not any(o.endswith(e) for o in others)), own)}"

    return list(map(handle, characters))
