"""The one filter for secrets: it turns a game into the plain values from which the public cards are drawn."""

from collections.abc import Iterable, Mapping

from msgspec.structs import astuple

from bot.engine import hooks, reactions
from bot.engine.actions import what_is_left
from bot.engine.aim import lead
from bot.engine.attack_math import AttackMath
from bot.engine.combatant import Combatant
from bot.engine.commands.answers import PASS
from bot.engine.commands.movement import is_still_open, left_behind
from bot.engine.commands.roster import PARTY
from bot.engine.damage import extras, health_word, weapon_dice
from bot.engine.engagements import Engagements
from bot.engine.game import Game
from bot.engine.lines import Line, concealed, revealed
from bot.engine.reactions import Offer
from bot.engine.ruleset import Flag
from bot.engine.timers import window_timer
from bot.engine.token_labels import labels_for
from bot.engine.turns import round_name, rounds_left
from bot.engine.windows import Window, open_window
from bot.grid.board import board_of, is_unlocated
from bot.rules.core.conditions import FLAT_FOOTED
from bot.rules.experience import award, has_fallen
from bot.rules.initiative.interruption import is_interruption
from bot.table.action_outcome import ActionOutcome
from bot.table.autoplay.waiting import Halt, halt, is_playing
from bot.table.gm.real_dice import REAL_DICE
from bot.table.gm.replay import Replay
from bot.table.groups.answers import Intent, OneByOne, chances_of
from bot.table.groups.question import GroupQuestion, has_one_attacker
from bot.table.tally import Tally, rounds_fought
from bot.table.turn_clock import Reminded, limit_key
from bot.table.victory import victors
from bot.tactics.futility import adds_nothing
from bot.tactics.odds.forecast import is_foreseeable
from bot.views import slots
from bot.views.map import map_of
from bot.views.odds import public_odds
from bot.views.public import view

Due = Mapping[str, int]
"""When each running timer ends, in seconds since the epoch."""
_MOST_OPTION_BUTTONS = 9
_MOST_HEALTH_LINES = 4
_NAME_ON_A_BUTTON = 4
_BEFORE_DAMAGE = (reactions.BEFORE_ROLL, reactions.INTERCEPT, reactions.AFTER_HIT)


def story_of(lines: Iterable[Line], *, secrets: bool = False) -> list[view.PublicLine]:
    """Here and below, `secrets` is for the GM's private cards only."""
    return [
        view.PublicLine(words, line.kind, line.depth, _gist(line))
        for line in lines
        if (words := line.text(secrets=secrets))
    ]


def _gist(line: Line) -> view.PublicGist | None:
    return view.PublicGist(*astuple(line.gist)) if line.gist else None


def seen(game: Game, who: Combatant, *, secrets: bool = False) -> view.PublicCombatant:
    return game.cached(("seen", who.id, secrets), lambda: _seen(game, who, secrets))


def health_of(game: Game, who: Combatant, *, secrets: bool = False) -> str:
    return game.vitals(who).text if secrets or not game.is_secret(who) else health_word(game, who)


def _seen(game: Game, who: Combatant, secrets: bool) -> view.PublicCombatant:
    exact = secrets or not game.is_secret(who)
    dead = bool(game.condition_with(who, Flag.DEAD))
    health = health_of(game, who, secrets=secrets)
    positions = game.fight.positions
    partners = positions.partners(game, who) if isinstance(positions, Engagements) and not dead else []
    labels = ["dead"] if dead else _labels(game, who)
    return view.PublicCombatant(
        who.id,
        who.name,
        who.side == PARTY,
        who.initiative,
        health,
        game.pips(who) if exact and not dead else "",
        tuple(filter(None, map(revealed if secrets else concealed, (x for x in labels if x != health)))),
        tuple(other.name for other in partners if secrets or not other.is_unseen),
        _place(game, who) if secrets or not is_unlocated(game, who) else None,
        game.is_active(who) and not game.fight.ended,
        bool(game.condition_with(who, Flag.DOWN)),
        dead,
    )


def _place(game: Game, who: Combatant) -> str | None:
    square, height = game.fight.positions.square(who), game.fight.positions.height_ft(who)
    return f"{square}, {height} ft up" if height else square


def _labels(game: Game, who: Combatant) -> list[str]:
    timed = {effect.name: rounds_left(game, effect) for effect in sorted(who.all_effects, key=lambda e: e.lasts)}
    # Before the fight everyone is flat-footed, which is not worth a word.
    conditions = [name for name in game.conditions(who) if game.fight.turn or name != FLAT_FOOTED]
    labels = [f"{name} ({timed[name]})" if timed.get(name) else name for name in conditions]
    return labels + [badge for handler in game.rules.handlers(hooks.BADGES) for badge in handler(game, who)]


def roster(game: Game, *, secrets: bool = False) -> list[view.PublicCombatant]:
    return [seen(game, who, secrets=secrets) for who in game.fight.combatants if secrets or not who.is_unseen]


def tracker_of(game: Game) -> view.PublicTracker:
    fight, board, everyone = game.fight, board_of(game), roster(game)
    return view.PublicTracker(
        fight.name,
        f"{game.rules.title} · by post" if fight.settings.pace == "post" else game.rules.title,
        fight.table.gm,
        round_name(game) if fight.turn else None,
        fight.ended,
        everyone,
        [who.name for who in everyone if board and who.id not in board.tokens and not who.is_dead],
        map_of(game),
    )


def _wanting_pings(game: Game, users: Iterable[int]) -> tuple[int, ...]:
    return tuple(user for user in users if game.fight.table.player(user).pings)


def _victors(game: Game) -> list[view.PublicCombatant] | None:
    standing = victors(game)
    return None if standing is None else [seen(game, who) for who in standing]


def turn_of(game: Game, due: Due) -> view.PublicTurn | None:
    fight, turn, who = game.fight, game.fight.turn, lead(game)
    if turn is None or fight.ended:
        return None
    # The card of one who has left stands until the next turn that is seen, and must not tell of a hidden one.
    up = game.active or [member for member in fight.departed if member.id in turn.members and not member.is_unseen]
    users = tuple(dict.fromkeys(member.owner or fight.table.gm for member in up)) or (fight.table.gm,)
    board, standing = board_of(game), [member for member in game.active if not game.condition_with(member, Flag.DOWN)]
    controls = view.Controls([], [])
    autoplay = "playing" if is_playing(game) else halt(game) or ""
    if autoplay in ("playing", Halt.UNATTENDED):
        controls = view.Controls([], slots.AUTOPLAY_BUTTONS.fill(game))
    # The controls of an invisible monster would tell whom it is near, so the GM finds them behind More.
    elif who and not is_unlocated(game, who):
        controls = view.Controls(slots.TURN_MENUS.fill(game, who), slots.TURN_BUTTONS.fill(game, who))
    in_figures = [member for member in up if not game.is_secret(member)]
    return view.PublicTurn(
        id=turn.id,
        round=round_name(game),
        story=story_of(turn.lines),
        up=[view.PublicName(member.name) for member in up],
        exact=[seen(game, member) for member in in_figures[:_MOST_HEALTH_LINES]],
        users=users,
        pinged=() if autoplay == "playing" else _wanting_pings(game, users),
        ends=due.get(limit_key(game, turn)),
        is_overdue=turn.peek(Reminded).at > max(fight.action.id, turn.id),
        left=what_is_left(game, standing[0]) if len(standing) == 1 and game.rules.action_rule != "off" else None,
        is_readied_action=is_interruption(game),
        unplaced=who.name if who and board and who.id not in board.tokens else "",
        away=who.name if who and who.owner and fight.table.player(who.owner).away else "",
        controls=controls,
        autoplay=autoplay,
        victors=_victors(game),
    )


def action_of(game: Game, due: Due) -> view.PublicAction | None:
    action, window = game.fight.action, open_window(game)
    story = story_of(action.lines)
    if not action.id or not (story or window):
        return None
    suggestions = [
        view.PublicSuggestion(index, suggestion.kind, [foe.name for foe in left_behind(game, suggestion)])
        for index, suggestion in enumerate(action.suggestions)
        if is_still_open(game, suggestion)
    ]
    is_this_turns = game.fight.turn and action.id > game.fight.turn.id
    is_after_a_move = action.peek(ActionOutcome).has_move and is_this_turns
    return view.PublicAction(
        action.id,
        story,
        _health_left(game),
        map_of(game) if is_after_a_move and not window else None,
        suggestions,
        _question(game, window, due) if window else None,
        [] if window or game.fight.ended else slots.RESULT_BUTTONS.fill(game),
        bool(action.peek(Replay).attacks),
        game.fight.ended,
        _victors(game) if is_this_turns and not window and not game.fight.ended else None,
    )


def _health_left(game: Game) -> list[view.PublicHealth]:
    """Players' combatants first."""
    came_to = game.fight.action.peek(ActionOutcome)
    fight, health = game.fight, came_to.health
    concerned = [who for who in (*fight.combatants, *fight.departed) if who.id in health and not who.is_unseen]
    concerned.sort(key=lambda who: (who.owner is None, who.id))
    return [view.PublicHealth(who.name, came_to.taken[who.id], health[who.id]) for who in concerned]


def _question(game: Game, window: Window, due: Due) -> view.PublicQuestion:
    action, (odds, strikes) = game.fight.action, public_odds(game, window)
    first = (user for call in window.calls if call.revision == action.id for user in call.users)
    later = [call for call in window.calls if call.revision != action.id]
    latest = {user: call for call in later for user in _wanting_pings(game, call.users)}
    offers = window.offers(game)
    stakes = (offer.reaction.stakes(game, window, offer.who) for offer in offers if not offer.who.is_unseen)
    target = game.get(game.attack(window.attack).target) if window.attack and window.timing in _BEFORE_DAMAGE else None
    return view.PublicQuestion(
        id=window.id,
        number=action.windows_shown,
        words=concealed(window.question),
        defender=_defender(game, target) if target and not target.is_unseen else None,
        attack=_attack(game, window),
        odds=odds,
        strikes=strikes,
        stakes=list(dict.fromkeys(filter(None, map(concealed, stakes)))),
        outlook=_outlook(game, window) if isinstance(window, GroupQuestion) else None,
        offers=[_offer(game, window, offer) for offer in offers],
        pass_reaction=PASS,
        pass_label=window.pass_label,
        is_before_roll=window.timing == reactions.BEFORE_ROLL,
        wants_real_dice=window.timing == REAL_DICE,
        is_paused=not window.clock,
        ends=due.get(window_timer(window)),
        pinged=_wanting_pings(game, first),
        later_pings=[
            view.PublicPing(call.revision, [user for user in latest if latest[user] is call], call.reminder)
            for call in later
        ],
        controls=view.Controls(slots.WINDOW_MENUS.fill(game, window), slots.WINDOW_BUTTONS.fill(game, window)),
    )


def _defender(game: Game, who: Combatant) -> view.PublicDefender:
    known = seen(game, who)
    return view.PublicDefender(who.id, who.name, known.health, known.pips)


def _outlook(game: Game, window: GroupQuestion) -> view.PublicOutlook:
    def worth(who: Combatant) -> dict[str, str]:
        known = ((game.rules.reaction(name), chance.detail) for name, chance in chances_of(window, who).items())
        return {reaction.label: concealed(detail) for reaction, detail in known if reaction and detail}

    awaited = (game.get(each) for each in window.chances if each not in window.done)
    public = [who for who in awaited if not game.is_secret(who) and not who.is_unseen]
    under_attack = {attack.target for attack in window.attacks}
    public.sort(key=lambda who: who.id not in under_attack)
    # The window stores these lines as text alone, each beginning with its target's name.
    targets = [
        (next((who.id for who in public if words.startswith(f"On {who.name}: ")), 0), words) for words in window.outlook
    ]
    initials = labels_for(public)
    names = {who.id: who.name if len(who.name) <= _NAME_ON_A_BUTTON else initials[who.id] for who in public}
    parts = [view.PublicPart(_defender(game, who), names[who.id], worth(who)) for who in public]
    return view.PublicOutlook(targets, parts, has_one_attacker(game))


def _attack(game: Game, window: Window) -> view.PublicAttack | None:
    if window.question or window.timing != reactions.BEFORE_ROLL:
        return None
    attack = game.attack(window.attack)
    if not is_foreseeable(attack):
        return None
    math = AttackMath(game, attack)
    dice = [str(own)] if (own := weapon_dice(math)) else []
    dice += (f"{extra.dice} {extra.type}".strip() for extra in extras(math))
    defense = "" if game.is_secret(math.target) else f"{math.defense.name} {math.defense.total}"
    return view.PublicAttack(None if attack.bonus is None else math.bonus, dice, defense)


def _offer(game: Game, window: Window, offer: Offer) -> view.PublicOffer:
    who, reaction = offer.who, offer.reaction
    chooser = "" if who.is_unseen else who.name if game.is_secret(who) else f"{who.name} {game.pips(who)}".strip()
    # A button would tell what a monster has, so the GM finds that behind More.
    has_button = reaction.has_button and not (reaction.is_held and game.is_secret(who))
    options = offer.options[: _MOST_OPTION_BUTTONS if reaction.spread else 1] if has_button else []
    warning = " (adds nothing)" if not game.is_secret(who) and adds_nothing(game, window, offer) else ""
    buttons = {
        option.key if reaction.spread else "": (concealed(option.detail) + warning).strip() for option in options
    }
    is_shortcut = bool(reaction.parts) or isinstance(reaction, OneByOne)
    is_shortcut |= isinstance(reaction, Intent) and reaction.is_shortcut
    user = who.owner or game.fight.table.gm
    return view.PublicOffer(
        who.id, user, chooser, reaction.name, reaction.label, buttons, is_shortcut, reaction.is_held
    )


def summary_of(game: Game) -> view.PublicSummary | None:
    fight = game.fight
    if not fight.ended or fight.turn is None:
        return None
    took_part = [*fight.combatants, *(who for who in fight.departed if who.peek(Tally) != Tally())]
    everyone = [who for who in took_part if not who.is_unseen]
    return view.PublicSummary(
        name=fight.name,
        rounds=rounds_fought(game),
        victors=_victors(game),
        fallen=[seen(game, who) for who in everyone if has_fallen(game, who)],
        dead=[who.id for who in everyone if "dead" in game.conditions(who)],
        xp=_award(game, [who for who in (*fight.combatants, *fight.departed) if not who.is_unseen]),
        tallies=[_tally(game, who) for who in everyone],
        is_exact=not any(map(game.is_secret, everyone)),
    )


def _award(game: Game, everyone: list[Combatant]) -> view.PublicAward:
    earned = award(game, everyone)
    left_out = {reason: [seen(game, who) for who in foes] for reason, foes in earned.left_out.items()}
    return view.PublicAward(earned.total, [(seen(game, who), xp) for who, xp in earned.shares], left_out)


def _tally(game: Game, who: Combatant) -> view.PublicTally:
    tally = who.peek(Tally)
    damage = (tally.dealt, tally.taken) if game.fight.settings.open else (tally.seemed_dealt, tally.seemed_taken)
    achieved = (0, 0) if game.is_secret(who) else (tally.turned, tally.prevented)
    return view.PublicTally(who.name, who.owner is not None, *damage, tally.reactions, *achieved)
