"""The sets of rules that a playtest compares."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot import rulebook
from bot.abilities.definition import Definition
from bot.engine.records import copy
from bot.engine.state import Settings
from bot.refusal import Refusal
from bot.rules import registry
from bot.rules.definitions.switch import OFF, ON, PREFIX, switched
from bot.text import entries_of, keyword, pick

BASELINE = "core"
EVERY_RULESET = "all"
NOTHING = "none"
MOST_VARIANTS = 6
_MOST_CHANGES = 20
_SWITCH = re.compile(r"(?i)[=:\s](?=\s*(?:on|off)$)")


@dataclass(frozen=True)
class Variant:
    label: str
    settings: Settings


def variants_named(typed: str, own: Settings, known: Sequence[Definition] = ()) -> list[Variant]:
    """Each is a change to the table's own rules: `core, dodge=rolled, trailblazer + armor_as_dr`.

    A house rule, or one of the `known` definitions, with no value is switched the other way.
    `all` is every ruleset, and `none` is no change.
    """
    found: list[Variant] = []
    for changes in _entries(typed, known):
        match [keyword(change) for change in changes]:
            case [word] if word == EVERY_RULESET:
                found += (_changed(own, [name]) for name in sorted(registry.rulesets, key=lambda n: n != BASELINE))
            case words:
                found.append(_changed(own, [] if words == [NOTHING] else changes, known))
    return found


def _entries(typed: str, known: Sequence[Definition]) -> list[tuple[str, ...]]:
    """The changes that make up each variant."""

    def name_in(change: str) -> str:
        return keyword(_SWITCH.split(change, maxsplit=1)[0]).removeprefix(PREFIX)

    entries: list[tuple[str, ...]] = []
    for separator, change in entries_of(typed, (each.name for each in known), "[,;+]", name_in):
        entries.append((*entries.pop(), change) if separator == "+" else (change,))
        if len(entries[-1]) > _MOST_CHANGES:
            raise Refusal(f"One set of rules can have at most {_MOST_CHANGES} changes.")
    different = {tuple(map(keyword, changes)): changes for changes in entries if any(changes)}
    _require_few(len(different))
    return list(different.values())


def _require_few(count: int) -> None:
    if count > MOST_VARIANTS:
        raise Refusal(f"A playtest compares at most {MOST_VARIANTS} sets of rules, and that makes {count}.")


def suggestions(known: Sequence[Definition] = ()) -> Iterator[str]:
    yield from (f"{PREFIX} {each.name}" for each in known)
    yield from (EVERY_RULESET, *registry.rulesets, NOTHING)
    yield from (f"{rule.name}={value}" for rule in registry.house_rules.values() for value in rule.values)


def distinct(variants: Iterable[Variant]) -> list[Variant]:
    kept: list[Variant] = []
    for variant in variants:
        if all(_in_force(variant.settings) != _in_force(other.settings) for other in kept):
            kept.append(variant)
    _require_few(len(kept))
    return kept


def house_rules_of(settings: Settings) -> list[str]:
    house = [f"{rule}={value}" for rule, value in sorted(_in_force(settings).rules.items())]
    return [*house, *(f"{each.name}={ON}" for each in settings.definitions)]


def with_definitions(variant: Variant, definitions: Sequence[Definition]) -> Variant:
    settings = variant.settings
    for each in definitions:
        settings = switched(settings, each, on=True)
    return Variant(
        f"{variant.label} + {f'{definitions[0].name}={ON}' if len(definitions) == 1 else 'homebrew'}", settings
    )


def _in_force(settings: Settings) -> Settings:
    """Without the house rules that are set to their defaults."""
    settings = copy(settings)
    settings.rules = {rule: value for rule, value in settings.rules.items() if value != rulebook.values_of(rule)[0]}
    return settings


def _changed(own: Settings, changes: Iterable[str], known: Sequence[Definition] = ()) -> Variant:
    settings, labels = copy(own), []
    for typed in changes:
        if defined := _definition(typed, own, known):
            settings = switched(settings, defined[0], on=defined[1])
            labels.append(f"{defined[0].name}={ON if defined[1] else OFF}")
            continue
        rule, value = _change(typed, own)
        if rule == rulebook.RULESET:
            settings.ruleset = value
        else:
            settings.rules[rule] = value
            labels.append(f"{rule}={value}")
    return Variant(" + ".join([settings.ruleset, *labels]), settings)


def _definition(typed: str, own: Settings, known: Sequence[Definition]) -> tuple[Definition, bool] | None:
    name, *value = _SWITCH.split(typed, maxsplit=1)
    if keyword(name) in map(keyword, registry.rulesets) or not known:
        return None
    if (found := rulebook.definition_named(name, "".join(value) or ON, known)) is None:
        return None
    # One that has been edited since it was switched on is set beside the version that is on.
    return found, rulebook.is_on(found, value[0]) if value else found not in own.definitions


def _change(typed: str, own: Settings) -> tuple[str, str]:
    name, *value = (part.strip() for part in re.split(r"[=:]|\s(?=(?i:on|off)\s*$)", typed.strip(), maxsplit=1))
    if value:
        rule = rulebook.rule_named(name)
        return rule, rulebook.value_named(rule, value[0])
    known = [*registry.rulesets, *registry.house_rules]
    if (name := pick(name, known, str, "ruleset or house rule")) in registry.rulesets:
        return rulebook.RULESET, name
    values = rulebook.values_of(name)
    if len(values) > 2:
        raise Refusal(f"Give {name} a value, as in {name}={values[1]}. It can be {' or '.join(values)}.")
    return name, values[own.rules.get(name, values[0]) == values[0]]
