"""Sentences that say something was done or will be, or that promise a favour. Only code may write those.

There are too many ways to say "it is ordered" to list them. So a statement may not be about the staff or the
customer's order at all, except to restate what the merchant wrote. Offers and refusals may speak of them freely.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from atelier_son.guards.added_tools import added_tools
from atelier_son.guards.facts.evidence import Evidence, sources_of
from atelier_son.guards.facts.reading import Mood, Sentence, moods
from atelier_son.guards.facts.wording import is_listed, numbers_in, phrases_in, says, spoken, stems, without
from atelier_son.shop.consent import explicit_phrases

_LINK = re.compile(r"(?:https?://|www\.)[^\s)>]*[\w/]|[\w.+-]+@[\w.-]+\w|\b[\w-]+\.(?:[a-z]{2,3}|shop|info)\b[\w/-]*")
_EMOJI_JOINERS = "\ufe0f\u200d\u20e3"
_EMOJI_THAT_SPEAK = "🆓🔟"
_LAST_LATIN_LETTER = "ž"
_DECORATIVE = "PSZ"  # Unicode's punctuation, symbols and spaces.


def makes_claim(sentence: Sentence, evidence: Evidence) -> bool:
    return (
        _has_unreadable_sign(sentence, evidence)
        or _has_foreign_link(sentence, evidence)
        or _asks_for_consent(sentence, evidence)
        or any(_is_claim(text, mood, sentence, evidence) for text, mood in moods(sentence.text))
    )


def _is_claim(text: str, mood: Mood, sentence: Sentence, evidence: Evidence) -> bool:
    rest = _without_harmless(text, mood, sentence, evidence)
    if says("done", rest):
        return True
    if mood is Mood.REFUSAL:
        return False
    if says("out_of_place", rest) or says("my_past", rest) or (mood is Mood.STATEMENT and says("my_deeds", rest)):
        return True
    if (favours := phrases_in("favours", rest)) and not _are_granted(favours, sentence, evidence):
        return True
    if mood is Mood.STATEMENT and says("customers_case", rest) and not _explains_terms(sentence, evidence):
        return True
    business = list(_words_of_business(rest, mood, evidence))
    return bool(business) and not _restates(business, text, sentence, evidence)


def _explains_terms(sentence: Sentence, evidence: Evidence) -> bool:
    """To one who asks about delivery, "votre colis arrive en 2 à 4 jours" is a policy. To others it is a promise."""
    return bool(evidence.questions_on_terms and (numbers_in(sentence.text) or says("procedure", sentence.text)))


def _words_of_business(text: str, mood: Mood, evidence: Evidence) -> Iterator[str]:
    """The phrases that only the merchant's own words can excuse."""
    if evidence.turn.sells and not evidence.results:
        yield from phrases_in("forecasts", text)
    if mood is Mood.OFFER:
        abilities = stems(" ".join(f"{tool.name} {tool.description}" for tool in added_tools(evidence.turn)))
        yield from (deed for deed in phrases_in("beyond_tools", text) if not stems(deed) <= abilities)
        return
    yield from phrases_in("dealings", text)
    if not evidence.questions_on_terms:
        yield from phrases_in("policies", text)


def _without_harmless(text: str, mood: Mood, sentence: Sentence, evidence: Evidence) -> str:
    """`text`, with the phrases struck out of each list that applies here."""
    applies = {
        "harmless": True,
        "harmless_in_an_offer": mood is Mood.OFFER,
        "harmless_in_the_terms": evidence.questions_on_terms,
        "free_delivery": _delivery_is_free(sentence, evidence),
        "cart_total": "€" in sentence.text and evidence.turn.cart and not sentence.names_a_product,
        "holdings": evidence.result_figures & numbers_in(sentence.text),
    }
    for word in {spoken(product.name).partition(" ")[0] for product in sentence.products}:  # A "panier en osier".
        text = re.sub(rf"(?<!dans )\b(?:le|la|ce|un|une) {word}\b", "_", text)
    return without(filter(applies.get, applies), text)


def _restates(business: Sequence[str], text: str, sentence: Sentence, evidence: Evidence) -> bool:
    """Whether the merchant, or an added tool, says much the same in the same words of business."""
    written = [*evidence.terms, *evidence.results, *map(evidence.sheet, sentence.products)]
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
        all(says("discounts", terms) if says("discounts", one) else stems(one) <= stems(terms) for one in favours)
        and not says("negations", terms)
        and (figures & numbers_in(terms) or not numbers_in(terms))
        for terms in sources_of(sentence.text, evidence.terms, share=0.5, at_least=2)
    )


def _delivery_is_free(sentence: Sentence, evidence: Evidence) -> bool:
    """From the amount that the sentence states, for the product that it speaks of, or for the cart."""
    if not evidence.turn.sells or not says("free_delivery", sentence.text):
        return False
    shipping = evidence.config.shipping
    if shipping.free_from in numbers_in(sentence.text) or (says("shortfall", sentence.text) and "€" in sentence.text):
        return evidence.is_about_delivery(sentence.text)
    cheapest = min((product.price for product in sentence.products), default=evidence.quote.subtotal)
    basket = cheapest if sentence.names_a_product else max(cheapest, evidence.quote.subtotal)
    return says("delivery", sentence.text) and not shipping.cost(basket)


def _has_unreadable_sign(sentence: Sentence, evidence: Evidence) -> bool:
    """The lists cannot read a look-alike letter or an invisible one. Emoji and punctuation are only decoration."""
    given = "".join(report.text for report in evidence.turn.reports)
    signs = set(unicodedata.normalize("NFC", sentence.written)) - set(given + _EMOJI_JOINERS)
    beyond_latin = (sign for sign in signs if sign > _LAST_LATIN_LETTER)
    return any(sign in _EMOJI_THAT_SPEAK or unicodedata.category(sign)[0] not in _DECORATIVE for sign in beyond_latin)


def _has_foreign_link(sentence: Sentence, evidence: Evidence) -> bool:
    pages = [evidence.config.terms_url, *(product.page_url for product in evidence.products)]
    given = " ".join([*pages, *(entry.answer for entry in evidence.turn.shop.faq), *evidence.results])
    return not set(_LINK.findall(sentence.written.lower())) <= set(_LINK.findall(given.lower()))


def _asks_for_consent(sentence: Sentence, evidence: Evidence) -> bool:
    """A model could get the phrase written for something else than the proposal that waits."""
    phrases = map(spoken, explicit_phrases(evidence.config.confirmation_phrases))
    return any(f" {phrase} " in f" {spoken(sentence.text)} " for phrase in phrases)
