"""Puts together the rules that one table plays by."""

import importlib
import pkgutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import bot.rules
import bot.table
import bot.tactics
from bot.abilities.definition import Definition
from bot.engine import records
from bot.engine.definitions import Defined
from bot.engine.routine import NewTarget
from bot.engine.ruleset import Ruleset
from bot.engine.state import Settings
from bot.refusal import Refusal
from bot.rules import registry
from bot.rules.definitions import switch
from bot.rules.definitions.reactions import with_definitions
from bot.table.groups.answers import group_answers
from bot.text import keyword, pick

_SWITCH_WORDS = {"true": "on", "yes": "on", "false": "off", "no": "off"}
RULESET = "ruleset"


def rulebook(settings: Settings) -> Ruleset:
    definitions = records.encode(settings.definitions) if settings.definitions else b"[]"
    return _assemble(settings.ruleset, tuple(sorted(settings.rules.items())), definitions)


@lru_cache(maxsize=512)
def _assemble(name: str, switches: tuple[tuple[str, str], ...], definitions: bytes) -> Ruleset:
    base = registry.rulesets[name]
    common = sorted(registry.common_actions, key=lambda action: action.name)
    ruleset = replace(base, rules=(*registry.common_rules, *base.rules), actions=tuple(common))
    ruleset = registry.with_actions(ruleset, *base.actions)
    for rule_name, value in switches:
        rule = registry.house_rules[rule_name]
        if value != rule.values[0]:
            ruleset = rule.apply(ruleset, value)
    ruleset = registry.with_reactions(ruleset, NewTarget(), *registry.common_reactions)
    own = tuple(Defined.of(each, base.edition.name) for each in records.decode(definitions, tuple[Definition, ...]))
    ruleset = with_definitions(ruleset, own) if own else ruleset
    return registry.with_reactions(ruleset, *group_answers(ruleset))


def check_reactions() -> None:
    """Raise TypeError if a reaction is incomplete, or would take the place of another at every table."""
    reactions = registry.every_reaction()
    for reaction in reactions:
        reaction.check()
        if reaction in registry.common_reactions and sum(other.name == reaction.name for other in reactions) > 1:
            raise TypeError(f"{type(reaction).__qualname__} is named {reaction.name!r}, as another reaction is")


def values_of(rule: str) -> tuple[str, ...]:
    return tuple(registry.rulesets) if rule == RULESET else registry.house_rules[rule].values


def rule_named(typed: str) -> str:
    return pick(typed, [RULESET, *registry.house_rules], str, "rule")


def value_named(rule: str, typed: str) -> str:
    values, wanted = values_of(rule), keyword(typed)
    if wanted in (registry.AS_THE_RULESET, RULESET):
        return registry.DEFAULT_RULESET if rule == RULESET else values[0]
    if not wanted:
        raise Refusal(f"Give a value for {rule}.")
    return pick(_SWITCH_WORDS.get(wanted, typed), values, str, RULESET if rule == RULESET else f"value of {rule}")


def definition_named(rule: str, value: str, known: Iterable[Definition]) -> Definition | None:
    """The one that a rule's name stands for, if any. A house rule of that name comes first, if it has the value."""
    wanted, by_key = keyword(rule), {keyword(each.name): each for each in known}
    if wanted.startswith(switch.PREFIX):
        return pick(wanted.removeprefix(switch.PREFIX).strip(), by_key.values(), lambda each: each.name, "homebrew")
    wanted = {key.replace(" ", ""): key for key in by_key}.get(wanted.replace(" ", ""), wanted)
    try:
        usual = rule_named(rule)
        if wanted not in by_key or keyword(usual) == wanted:
            value_named(usual, value or registry.AS_THE_RULESET)
            return None
    except Refusal:
        begun = [each for key, each in by_key.items() if key.startswith(wanted)]
        return by_key.get(wanted) or (begun[0] if len(begun) == 1 else None)
    return by_key[wanted]


def is_on(definition: Definition, typed: str) -> bool:
    wanted = _SWITCH_WORDS.get(keyword(typed), typed)
    return pick(wanted, (switch.ON, switch.OFF), str, f"value of {definition.name}") == switch.ON


@dataclass(frozen=True)
class ServerRules:
    """What a server has set for its new encounters, and all that it has defined."""

    switches: Mapping[str, str] = field(default_factory=dict)
    definitions: Sequence[Definition] = ()

    def settings(self, changes: Mapping[str, str] | None = None, ruleset: str | None = None) -> Settings:
        switches = {**self.switches, **(changes or {})}
        settings = settings_for(switches, ruleset)
        settings.definitions = switch.switched_on(switches, self.definitions)
        return settings


def settings_for(server_defaults: Mapping[str, str], ruleset: str | None = None) -> Settings:
    """The ruleset and house rules that a new encounter starts with."""
    name = value_named(RULESET, ruleset) if ruleset else server_defaults.get(RULESET, registry.DEFAULT_RULESET)
    house = {rule: value for rule, value in server_defaults.items() if rule in registry.house_rules}
    return Settings(name, house)


for _package in (bot.rules, bot.tactics, bot.table):
    for _module in pkgutil.walk_packages(_package.__path__, f"{_package.__name__}."):
        importlib.import_module(_module.name)
check_reactions()
