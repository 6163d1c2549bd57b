"""Commands, and the checks that most of them begin with."""

from collections import defaultdict
from dataclasses import dataclass
from typing import ClassVar

from bot import limits
from bot.engine.combatant import Combatant
from bot.engine.economy import has_begun
from bot.engine.game import Game
from bot.engine.lines import line
from bot.engine.ruleset import Flag
from bot.engine.token_labels import labelled
from bot.refusal import Refusal
from bot.text import keyword, listed, names_in, pick

Who = str | int
"""A name as typed, or a combatant's id from a button."""

_PLURALS = (("f", "ves"), ("y", "ies"), ("man", "men"), ("us", "i"))


@dataclass(frozen=True)
class Command:
    """One request. `run` checks it, changes the fight and pushes steps, which then run."""

    interrupts: ClassVar[bool] = False
    """Whether it may be given while a window is open."""

    def run(self, game: Game) -> None:
        raise NotImplementedError


def begin_action(game: Game, label: str) -> None:
    """Mark this command as a step for /undo, which announces it by this label."""
    if game.rules.is_watched:
        game.action_label = game.action_label or line(label)


def check_bonus(*bonuses: int) -> None:
    if max(map(abs, bonuses)) > limits.NUMBER:
        raise Refusal(f"A bonus can be at most {limits.NUMBER:,}.")


def visible(game: Game) -> list[Combatant]:
    """The combatants that whoever is asking may know of."""
    return [who for who in game.fight.combatants if game.is_gm or not who.is_unseen]


def hidden_then_seen(combatants: list[Combatant]) -> list[list[Combatant]]:
    """Each gets a line of its own, as one that names the hidden is kept from the players."""
    batches = [who for who in combatants if who.is_unseen], [who for who in combatants if not who.is_unseen]
    return [batch for batch in batches if batch]


def find(game: Game, who: Who) -> Combatant:
    if isinstance(who, str):
        return _named(game, who)
    found = game.maybe(who)
    if found is None or (found.is_unseen and not game.is_gm):
        raise Refusal("That combatant is no longer here.")
    return found


def _named(game: Game, typed: str) -> Combatant:
    """The combatant with this name, or with this label on its token."""
    known = visible(game)
    token = labelled(known, typed)
    try:
        named = pick(typed, known, lambda combatant: combatant.name, "combatant")
    except Refusal:
        if token and game.fight.positions.square(token):
            return token
        raise
    if token and token is not named and game.fight.positions.square(token) and keyword(named.name) != keyword(typed):
        raise Refusal(f"“{typed}” could be {named.name}, or the token of {token.name}. Type more of the name.")
    return named


def find_all(game: Game, names: str) -> list[Combatant]:
    """Several targets: names, sides, groups or a plural such as `orcs`, with commas or `and` between."""
    index = _name_index(game)
    parts = {keyword(part): part for part in names_in(names, index)}
    if len(parts) > limits.COMBATANTS:
        raise Refusal(f"A list can have at most {limits.COMBATANTS} names.")
    found = {who.id: who for key, part in parts.items() for who in index.get(key) or [find(game, part)]}
    if not found:
        raise Refusal("Name at least one combatant.")
    return list(found.values())


def _name_index(game: Game) -> dict[str, list[Combatant]]:
    """Whom each word means. A name comes before a side or a group, and those before a plural."""
    names, sides, plurals = (defaultdict[str, list[Combatant]](list) for _ in range(3))
    for who in visible(game):
        names[keyword(who.name)].append(who)
        for word in {keyword(who.side), keyword(who.group), "all"} - {""}:
            sides[word].append(who)
        for word in set(_plurals(who)):
            plurals[word].append(who)
    return {**plurals, **sides, **names}


def find_in_turn(game: Game, who: Who) -> Combatant:
    """A combatant, or for the name of a group that shares one turn, its first member that is not down."""
    members = _name_index(game).get(keyword(who), []) if isinstance(who, str) else []
    if len(members) < 2:
        return members[0] if members else find(game, who)
    if not members[0].group or len({(member.group, member.initiative) for member in members}) > 1:
        names = listed([member.name for member in members], "or", most=4)
        raise Refusal(f"Those do not share one turn, so name one of them: {names}.")
    return next((member for member in members if not game.condition_with(member, Flag.DOWN)), members[0])


def _plurals(who: Combatant) -> tuple[str, ...]:
    stem, _, number = keyword(who.name).rpartition(" ")
    if not stem or not number.isdecimal():
        return ()
    return f"{stem}s", f"{stem}es", *(stem.removesuffix(one) + many for one, many in _PLURALS if stem.endswith(one))


def owned(game: Game) -> list[Combatant]:
    return [who for who in game.fight.combatants if who.owner == game.actor.id]


def controlled(game: Game, who: Who | None) -> Combatant:
    """The combatant that a command acts for: the one named, else the caller's, and for the GM whoever is up."""
    if who is not None:
        found = find(game, who)
        if found.owner != game.actor.id and not game.is_gm:
            raise Refusal(f"{found} is not yours to control. The GM can act for anyone, or use /handover.")
        return found
    mine = game.fight.combatants if game.is_gm else owned(game)
    up = [combatant for combatant in mine if game.is_active(combatant)]
    if up:
        return next(
            (member for member in up if not game.condition_with(member, Flag.DOWN) and not has_begun(member)), up[0]
        )
    if game.is_gm:
        raise Refusal("It is nobody's turn, so say who you mean.")
    if not mine:
        raise Refusal("You have nobody in this fight. Use /join to bring a character.")
    if len(mine) > 1:
        raise Refusal(f"Say who you mean: {listed([combatant.name for combatant in mine], 'or')}.")
    return mine[0]


def acting(game: Game, who: Who | None) -> Combatant:
    """The combatant that a command acts for, which for a player has to be up."""
    require_begun(game)
    found = controlled(game, who)
    if not game.is_gm and not game.is_active(found):
        raise Refusal(f"It is not {found}'s turn{whose_turn(game)}. The GM can act for anyone at any time.")
    return found


def whose_turn(game: Game) -> str:
    seen = [who.name for who in game.active if not who.is_unseen]
    return f": {listed(seen, most=3)} {'is' if len(seen) == 1 else 'are'} up" if seen else ""


def require_gm(game: Game, what: str) -> None:
    if not game.is_gm:
        hint = " With Manage Server you can take over: /encounter takeover." if game.actor.manager else ""
        raise Refusal(f"Only the GM can {what}.{hint}")


def require_begun(game: Game) -> None:
    if game.fight.turn is None:
        raise Refusal("The fight has not begun. The GM starts it with /encounter begin.")


def require_turn(game: Game, turn_id: int | None) -> None:
    """Refuse a click on the card of an earlier turn."""
    if turn_id is not None and (game.fight.turn is None or game.fight.turn.id != turn_id):
        is_private = game.is_gm and game.active and all(who.is_unseen for who in game.active)
        where = "A hidden monster is up, and Status has its turn" if is_private else "Use the newest turn card"
        raise Refusal(f"That turn is over. {where}.")


def require_say_over(game: Game, targets: list[Combatant], what: str) -> None:
    """Refuses a player who is neither on their turn nor, before the fight, acting on their own."""
    if game.is_gm:
        return
    if game.fight.stack:
        raise Refusal(f"A window is open. Until it closes only the GM can {what}.")
    own_turn = any(game.is_active(who) for who in owned(game))
    if not own_turn and (game.fight.turn or any(who.owner != game.actor.id for who in targets)):
        raise Refusal(f"A player can {what} only on their own turn{whose_turn(game)}. The GM can at any time.")


def force(game: Game, forced: bool) -> None:
    """Let the GM set aside, for this command, every rule that `enforce` guards."""
    if forced:
        require_gm(game, "override a rule")
    game.forced = forced


def enforce(game: Game, broken_rule: str | None) -> None:
    """Refuse with the rule that would be broken, unless the GM is overriding it."""
    if broken_rule and not game.forced:
        raise Refusal(f"{broken_rule} The GM can override this with the command's force option.")
    if broken_rule:
        game.say(f"The GM overrides: {broken_rule}", "override")
