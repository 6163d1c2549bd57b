"""Feats against casting on the defensive: Disruptive and Spellbreaker."""

from dataclasses import replace

from bot.engine.combatant import Combatant
from bot.engine.game import Game
from bot.engine.opportunities import provoke
from bot.engine.state import Step
from bot.engine.weapons import threats_to
from bot.rules.abilities.concentration import Check
from bot.rules.reactions.opportunity import cannot_strike


def disrupted(game: Game, who: Combatant, check: Check) -> Check:
    foes = [foe for foe in threats_to(game, who) if game.sheet(foe).has("disruptive") and not foe.is_unseen]
    able = [foe for foe in foes if game.reactions(foe) and not cannot_strike(game, foe, who)]
    return replace(check, dc=check.dc + 4, secret_dc=all(map(game.is_secret, able))) if able else check


def spellbreakers(game: Game, who: Combatant) -> list[Step]:
    """The opening that a failed check gives."""
    foes = [foe for foe in threats_to(game, who) if game.sheet(foe).has("spellbreaker")]
    return provoke(game, who, "by losing the spell", foes)
