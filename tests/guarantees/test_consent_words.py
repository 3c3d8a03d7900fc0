"""Which words are consent."""

import tomllib
from pathlib import Path

import pytest

from atelier_son.shop.consent import Answer, read_answer

ANSWERS = tomllib.loads((Path(__file__).parent / "data" / "answers.toml").read_text(encoding="utf-8"))


def read(message, phrases=("je confirme",), *, right_after=True):
    return read_answer(message, phrases, right_after_proposal=right_after)


@pytest.mark.parametrize(
    ("kind", "readings"),
    [
        ("consent", {Answer.CONSENT}),
        ("bare_yes", {Answer.BARE_YES}),
        ("refusal", {Answer.REFUSAL}),
        ("other", {Answer.DOUBTFUL, Answer.OTHER}),
    ],
)
def test_each_answer_to_a_recap_is_read_as_what_it_is(kind, readings):
    assert {message: read(message) for message in ANSWERS[kind].splitlines() if read(message) not in readings} == {}


def test_a_shop_that_lists_more_phrases_is_no_laxer_about_what_surrounds_them():
    phrases = ("oui", "je confirme", "je valide")
    messages = [*ANSWERS["refusal"].splitlines(), *ANSWERS["other"].splitlines()]
    messages += [message.replace("confirme", "valide") for message in messages]
    messages += ["oui ?", "oui mais", "oui et non", "oui si c'est gratuit", "oui demain", "« oui »", "ok", "oui 👎"]

    assert [message for message in messages if read(message, phrases) is Answer.CONSENT] == []


@pytest.mark.parametrize("message", ["oui", "Oui, merci !", "OUI", "oui oui", "ok oui"])
def test_a_listed_yes_is_consent_only_right_after_the_recap(message):
    assert read(message, ("oui", "je confirme")) is Answer.CONSENT
    assert read(message, ("oui", "je confirme"), right_after=False) is Answer.BARE_YES


@pytest.mark.parametrize("phrase", ["Je valide", "J'achète", "bon pour commande", "Oui, je commande", "CONFIRMER"])
def test_a_shops_own_phrase_takes_the_place_of_the_default(phrase):
    assert read(f"Oui, {phrase}, merci", [phrase], right_after=False) is Answer.CONSENT
    assert read("je confirme", [phrase]) is not Answer.CONSENT


@pytest.mark.parametrize("piece", ["oui ", "merci bien ", "je confirme ", "pas ", "a", "'", ". ", "euh "])
@pytest.mark.parametrize("length", [190, 3990])
def test_a_repetitive_message_is_read_without_backtracking(piece, length):
    # A pattern that tried every way to cut these would never return.
    assert read(piece * (length // len(piece)) + " zut", ("oui", "je confirme")) is not Answer.CONSENT
