"""Private cards about a GM's prepared encounters."""

from collections.abc import Sequence
from hashlib import blake2b

from bot.engine.commands.encounter import describe
from bot.engine.commands.roster import FOES, PARTY
from bot.engine.game import Game
from bot.rules.definitions.switch import ON, PREFIX, switch_of
from bot.rules.difficulty import average_level, difficulty, encounter_rating, party_level
from bot.rules.experience import rating_of, worth
from bot.service.library.prepared import PreparedEncounters
from bot.table.by_post import is_slow_for_live_play
from bot.table.prepared import Prepared, PreparedMonster
from bot.text import counted, keyword, listed, shortened
from bot.ui.library.cards import turning
from bot.views import markup
from bot.views.card import Bold, Button, Card, Choice, Menu, TextLine, bullet, heading, row, small, text
from bot.views.map import picture
from bot.views.orders import WHY_BY_POST

_PAGE = 15


def key_of(name: str) -> str:
    """Stands for a name in a control's id, which has too little room for one."""
    return blake2b(keyword(name).encode(), digest_size=8).hexdigest()


def monster_name(planned: PreparedMonster) -> str:
    return planned.name if planned.count == 1 else f"{planned.name} ×{planned.count}"


def _monster_line(planned: PreparedMonster) -> TextLine:
    facts = [
        planned.sheet.cr and f"CR {planned.sheet.cr}",
        f"{planned.sheet.hp} HP, AC {planned.sheet.ac}",
        f"side {planned.side}" if planned.side and keyword(planned.side) != FOES else "",
        "one turn" if planned.group else "",
        "hidden" if planned.hidden else "",
        f"at {listed(planned.places, most=4)}" if planned.places else "",
    ]
    return bullet(Bold(monster_name(planned)), "".join(f" · {fact}" for fact in facts if fact))


def _challenge(prepared: Prepared, game: Game, levels: Sequence[int]) -> list[TextLine]:
    """The foes' CR and XP, against a party of these levels."""
    foes = [planned for planned in prepared.monsters if keyword(planned.side or FOES) != PARTY]
    rated = [planned.sheet for planned in foes if rating_of(planned.sheet) for _ in range(planned.count)]
    unrated = list(dict.fromkeys(planned.name for planned in foes if not rating_of(planned.sheet)))
    lines: list[TextLine] = [small(f"Not counted, having no CR: {listed(unrated, most=4)}.")] if unrated else []
    if not rated:
        return lines
    cr, awards = encounter_rating(rated), [worth(game, sheet, average_level(levels or [1])) for sheet in rated]
    xp = sum(filter(None, awards))
    is_known = None not in awards and (levels or not game.rules.edition.xp_depends_on_level)
    facts = [f"{xp:,} XP" + (f", {xp // len(levels):,} each" if levels else "")] if is_known else []
    if levels:
        level = party_level(levels)
        facts.append(f"{difficulty(cr, level)} for {counted(len(levels), 'character')} (party level {level})")
    else:
        facts.append("no party has fought here yet to compare it with")
    return [text(Bold(f"CR {cr}"), "".join(f" · {fact}" for fact in facts)), *lines]


def outdated_line(outdated: Sequence[PreparedMonster]) -> str:
    names = listed(list(dict.fromkeys(planned.name for planned in outdated)), most=4)
    return f"The library has other numbers for {names} now. This encounter keeps those that it was given."


def prepared_card(
    prepared: Prepared, rehearsal: Game, outdated: Sequence[PreparedMonster], levels: Sequence[int]
) -> Card:
    terrain, key = prepared.terrain, key_of(prepared.name)
    monsters, *rest = markup.pages(map(_monster_line, prepared.monsters), 2600)
    on = {switch_of(each.name) for each in rehearsal.fight.settings.definitions}
    gone = {rule for rule, value in prepared.rules.items() if rule.startswith(PREFIX) and value == ON} - on
    rules = ", ".join(f"{rule} {'was deleted' if rule in gone else value}" for rule, value in prepared.rules.items())
    body = [heading(prepared.name), *(monsters or ["No monsters yet. /prepare add brings some."]), ""]
    body += [small(f"And {sum(map(len, rest))} more.")] if rest else []
    body += _challenge(prepared, rehearsal, levels)
    body.append(small(f"Settings: {describe(prepared.settings)}. Rules: {rules or 'the defaults of this server'}."))
    if is_slow_for_live_play(prepared.settings):
        body.append(small(f"{WHY_BY_POST} /prepare settings sets it."))
    if terrain:
        start = f"starts at {prepared.party_at}" if prepared.party_at else "is placed on the night"
        body.append(small(f"Map: {terrain.width} by {terrain.height} squares. The party {start}."))
    body += [outdated_line(outdated)] if outdated else []
    buttons = row(
        Button("Start here with the last party", "prepared_start", (key, 1), "success"),
        Button("Start without it", "prepared_start", (key, 0)),
        Button("Playtest", "playtest", (key,)),
        *([Button("Update from the library", "prepared_update", (key,))] if outdated else []),
    )
    drawn = picture(rehearsal, area=terrain.area, secrets=True) if terrain else None
    return Card(tuple(body), (buttons,), picture=drawn)


def _contents(prepared: Prepared | None) -> str:
    if prepared is None:
        return "damaged"
    monsters = listed([monster_name(planned) for planned in prepared.monsters], most=3) or "no monsters"
    return shortened(monsters, 90) + (", on a map" if prepared.terrain else "")


async def prepared_list(plans: PreparedEncounters, page: int) -> Card:
    """Reads only those on the page, and one at a time, as each may hold a hundred sheets."""
    if not (everything := await plans.names()):
        return Card(("You have prepared no encounter on this server. Begin with /prepare add or /prepare save.",))
    pages = (len(everything) + _PAGE - 1) // _PAGE
    page = min(page, pages - 1)
    shown = {name: _contents(await plans.as_stored(name)) for name in everything[page * _PAGE : (page + 1) * _PAGE]}
    choices = tuple(Choice(name, key_of(name), contents) for name, contents in shown.items())
    return Card(
        (
            heading(counted(len(everything), "prepared encounter")),
            *(bullet(Bold(name), f" · {contents}") for name, contents in shown.items()),
        ),
        (Menu("Show one", "prepared_show", choices=choices), row(*turning("prepared_list", (), page, pages))),
    )
