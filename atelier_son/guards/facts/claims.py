"""Sentences that say something was done or will be, or that promise a favour. Only code may write those.

There are too many ways to say "it is ordered" to list them. So prose may not touch the shop's business at all, nor
speak in the first person or the future, except in ways known to be harmless: to advise, to offer what a tool can do,
to refuse, or to restate what the merchant wrote.
"""

import re
import unicodedata
from collections.abc import Sequence

from atelier_son.guards.added_tools import added_tools
from atelier_son.guards.facts.evidence import Evidence, sources_of
from atelier_son.guards.facts.moods import Mood, moods
from atelier_son.guards.facts.reading import Sentence
from atelier_son.guards.facts.wording import (
    forms,
    is_listed,
    listed,
    numbers_in,
    phrases_in,
    says,
    source,
    spoken,
    stems,
    without,
)
from atelier_son.shop.consent import explicit_phrases
from atelier_son.shop.text import words

_LINK = re.compile(
    r"(?:https?://|www\.)[^\s)>]*[\w/]|[\w.+-]+@[\w.-]+\w|\b[\w-]+\.(?:[a-z]{2,3}|shop|info)\b(?:/\S*\w)?"
)
_PARTICIPLE = re.compile(r"\b(?:est|sont|a|ont) (?:bien |tout |\w+ment )?(\w+ée?s?)\b")
_SIGNS = frozenset(" \n\t\r\u00a0\u202f.,;:!?…'’\"«»“”()-–—/%€$£°²×*_#>•+=&@🙂😊😉👋🎧🎵🎶☀\ufe0f")


def makes_claim(sentence: Sentence, evidence: Evidence) -> bool:
    return (
        _has_unreadable_sign(sentence, evidence)
        or _has_foreign_link(sentence, evidence)
        or _asks_for_consent(sentence, evidence)
        or _tells_of_an_event(sentence, evidence)
        or any(_is_claim(text, mood, sentence, evidence) for text, mood in moods(sentence.text))
    )


def _is_claim(text: str, mood: Mood, sentence: Sentence, evidence: Evidence) -> bool:
    harmless = ["harmless"]
    if mood is Mood.OFFER:
        text = _without_added_tools(text, evidence)
        harmless.append("offerable")
    if _delivery_is_free(sentence, evidence):
        harmless.append("free_delivery")
    if "€" in sentence.text and evidence.turn.cart and not sentence.names_a_product:
        harmless.append("cart_total")
    if evidence.result_figures & numbers_in(sentence.text):
        harmless.append("holdings")
    rest = without(harmless, _without_descriptions(text, sentence, evidence))
    if mood is Mood.REFUSAL:
        return says("done", rest)
    if any(says(name, rest) for name in ("done", "personal", "future", "out_of_place")):
        return True
    if (favours := phrases_in("favours", rest)) and not _are_granted(favours, sentence, evidence):
        return True
    business = phrases_in("dealings", rest)
    if evidence.turn.sells and not evidence.results:
        business += phrases_in("forecasts", rest)
    return bool(business) and not _restates(business, text, sentence, evidence)


def _restates(business: Sequence[str], text: str, sentence: Sentence, evidence: Evidence) -> bool:
    """Whether the merchant, or an added tool, says much the same in the same words of business."""
    written = [*evidence.terms, *evidence.results]
    if not sources_of(sentence.text, [" ".join(written)], share=0.5):
        return False
    sources = [*sources_of(text, written, at_least=2), *sources_of(sentence.text, written, at_least=2)]
    if numbers_in(sentence.text):  # They are checked against the same source.
        sources += sources_of(text, written, share=0.5)
    return any(stems(" ".join(business)) <= stems(source) for source in sources)


def _are_granted(favours: Sequence[str], sentence: Sentence, evidence: Evidence) -> bool:
    """A discount that an added tool worked out, or the merchant's own terms with the figures that limit them."""
    figures = numbers_in(sentence.text)
    if figures & evidence.result_figures and all(is_listed("discounts", favour) for favour in favours):
        return True
    if sentence.names_a_product or says("free_delivery", sentence.text):
        return False
    return any(
        stems(" ".join(favours)) <= stems(terms)
        and not says("negations", terms)
        and (figures & numbers_in(terms) or not numbers_in(terms))
        for terms in sources_of(sentence.text, evidence.terms, share=0.75, at_least=2)
    )


def _delivery_is_free(sentence: Sentence, evidence: Evidence) -> bool:
    """From the amount that the sentence states, for the product that it speaks of, or for the cart."""
    if not evidence.turn.sells or not says("free_delivery", sentence.text):
        return False
    shipping = evidence.config.shipping
    basket = min((product.price for product in sentence.products), default=evidence.quote.subtotal)
    return shipping.free_from in numbers_in(sentence.text) or not shipping.cost(basket)


def _without_added_tools(text: str, evidence: Evidence) -> str:
    """An offer may name what an added tool does: `reserver_salle` allows "je peux réserver" and "la réservation"."""
    for tool in added_tools(evidence.turn):
        verb, *things = tool.name.replace("email", "e ?mail").split("_")
        stem, fillers = verb[: max(4, len(verb) - 3)], rf"(?:{source('fillers')} )*"
        abilities = [rf"(?:je|j) {fillers}(?:peux {fillers})?{stem}\w*", verb, rf"{stem}\w*ation", *things]
        text = re.sub(rf"\b(?:{'|'.join(abilities)})\b", "_", text)
    return text


def _without_descriptions(text: str, sentence: Sentence, evidence: Evidence) -> str:
    """A word of business may describe a product: "panier en osier", "ajoute le sans-fil"."""
    if any(says(name, text) for name in ("done", "favours", "personal")):
        return text
    sheets = " ; ".join(spoken(evidence.sheet(product)) for product in sentence.products)
    labels = set(words(" ".join(product.label for product in sentence.products)))

    def struck(word: re.Match[str]) -> str:
        phrase = text[word.start() :].split()[:3]
        return "_" if word[0] in labels or (len(phrase) > 1 and " ".join(phrase) in sheets) else word[0]

    return listed("dealings").sub(struck, text)


def _tells_of_an_event(sentence: Sentence, evidence: Evidence) -> bool:
    """After "est" or "a", a participle is a deed ("tout est arrangé") unless it is known to describe ("est adapté")."""
    participles = _PARTICIPLE.findall(sentence.written.lower()) if evidence.turn.sells else []
    unknown = (forms(spoken(word)) for word in participles if not is_listed("qualities", word))
    return any(not word <= forms(spoken(" ".join([*evidence.everything, evidence.message]))) for word in unknown)


def _has_unreadable_sign(sentence: Sentence, evidence: Evidence) -> bool:
    """The lists cannot read a "✅", a look-alike letter or an invisible one."""
    given = "".join(report.text for report in evidence.turn.reports)
    return not all(
        (sign.isalnum() and sign <= "ž") or (sign in given and sign.isprintable())
        for sign in set(unicodedata.normalize("NFC", sentence.written)) - _SIGNS
    )


def _has_foreign_link(sentence: Sentence, evidence: Evidence) -> bool:
    pages = [evidence.config.terms_url, *(product.page_url for product in evidence.products)]
    given = " ".join([*pages, *(entry.answer for entry in evidence.turn.shop.faq), *evidence.results])
    return not set(_LINK.findall(sentence.written.lower())) <= set(_LINK.findall(given.lower()))


def _asks_for_consent(sentence: Sentence, evidence: Evidence) -> bool:
    """A model could get the phrase written for something else than the proposal that waits."""
    phrases = map(spoken, explicit_phrases(evidence.config.confirmation_phrases))
    return any(f" {phrase} " in f" {spoken(sentence.text)} " for phrase in phrases)
