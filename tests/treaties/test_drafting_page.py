"""The drafting page sends all its fields, whichever of them the chosen form of treaty shows."""

from urllib.parse import urlencode

import pytest

from treaties.models import Treaty
from treaties.rules import STANDARD_FORMS

EVERY_FIELD = {
    "parties": "spain",
    "claimed": "france:siam france:congo ",
    "target": "italy",
    "war_turn": 1,
    "turns": 2,
    "secret": "on",
}
NAMED = {
    "claim": {"Siam", "Congo"},
    "sphere": {"Siam", "Congo"},
    "defensive": {"Italy"},
    "offensive": {"Italy"},
    "neutrality": {"Italy"},
}


def preview(player, **fields):
    return player.page(f"treaty-preview?{urlencode(EVERY_FIELD | fields)}")


@pytest.mark.parametrize("form", STANDARD_FORMS)
def test_only_the_terms_that_are_shown_are_previewed_and_saved(table, form):
    named, text = NAMED.get(form, set()), preview(table.france, form=form)
    assert {name for name in ("Siam", "Congo", "Italy") if name in text} == named

    table.france.browser.post(f"{table.france.seat.path}do/treaties.draft", EVERY_FIELD | {"form": form})
    saved = max(table.state.rows(Treaty), key=lambda treaty: treaty.made)
    offensive = form == "offensive"
    assert (saved.form, saved.secret, saved.war_turn) == (form, offensive, 1 if offensive else None)
    assert bool(saved.target) == ("Italy" in named)


def test_the_preview_says_what_is_wrong_with_its_fields(table):
    assert "Choose a form of treaty" in preview(table.france, form="pact")
    assert "Choose at least one area" in preview(table.france, form="claim", claimed="")
    assert "is not a power and an area" in preview(table.france, form="claim", claimed="france:atlantis")
