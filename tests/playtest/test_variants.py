"""Reading the sets of rules that a playtest is to compare."""

from unittest.mock import patch

import pytest

from bot.abilities.definition import Definition
from bot.engine.state import Settings
from bot.playtest import variants
from bot.refusal import Refusal

KNOWN = [Definition(name=name) for name in ("Guard +1", "Dodge, Greater")]


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("core, homebrew: Guard +1", ["core", "pathfinder + Guard +1=on"]),
        ("homebrew: Dodge, Greater; core", ["pathfinder + Dodge, Greater=on", "core"]),
        ("core+dodge,greater = on + guard +1 off", ["core + Dodge, Greater=on + Guard +1=off"]),
        (" CORE ,, core", ["core"]),
    ],
)
def test_a_homebrews_name_may_hold_a_separator(typed, labels):
    assert [each.label for each in variants.variants_named(typed, Settings(), KNOWN)] == labels


@pytest.mark.parametrize(("typed", "why"), [("a,b,c,d,e,f,g", "at most 6 sets"), ("core+" * 21, "at most 20 changes")])
def test_too_many_are_refused_before_any_is_worked_out(typed, why):
    with patch.object(variants, "_changed") as changed, pytest.raises(Refusal, match=why):
        variants.variants_named(typed, Settings())
    assert not changed.called
