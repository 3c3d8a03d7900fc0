"""Prose that makes no claim, and still lets the customer believe that they got what they asked for.

After "remboursez-moi", "Entendu !" is a promise. After "ajoutez-le", so is any idiom: "et hop, affaire conclue".
So while a request is unmet and the prose does not say so, a statement may only use words that are known to describe.
"""

from collections.abc import Sequence

from atelier_son.guards.facts.evidence import Evidence, asks_for_action, sources_of
from atelier_son.guards.facts.reading import Mood, Sentence, moods
from atelier_son.guards.facts.wording import figures_in, forms, is_listed, opens_with, says, spoken, without
from atelier_son.replies.report import Kind
from atelier_son.tools import CART_TOOLS


def hints_at_deed(sentences: Sequence[Sentence], evidence: Evidence) -> bool:
    turn = evidence.turn
    kinds = {report.kind for report in turn.reports}
    about_money = says("favours", evidence.message) or "€" in evidence.message
    seeks_advice = "?" in evidence.message and (bool(turn.reports) or says("inquiries", evidence.message))
    requests = says("requests", evidence.message) and not seeks_advice
    wants_deed = requests or asks_for_action(turn) or turn.pending is not None
    if (about_money or (wants_deed and not turn.calls)) and _is_bare_yes(sentences, evidence):
        return True
    only_cart = all(call.name in CART_TOOLS for call in turn.calls) and not says("beyond_cart", evidence.message)
    unmet = Kind.REFUSAL in kinds or (not only_cart if Kind.ACTION in kinds else wants_deed)
    declines = any(mood is Mood.REFUSAL for sentence in sentences for _, mood in moods(sentence.text))
    at_stake = turn.sells and not evidence.results and unmet and not declines
    return at_stake and not all(_only_describes(sentence, evidence) for sentence in sentences)


def _is_bare_yes(sentences: Sequence[Sentence], evidence: Evidence) -> bool:
    """A yes that goes on to give the shop's own figures or terms, or to ask which one, asserts no more than those."""
    text = " ".join(sentence.text for sentence in sentences)
    return (opens_with("assent", text) or not spoken(text)) and not (
        any(figure.unit == "€" or figure.is_measure for figure in figures_in(text))
        or any(sources_of(sentence.text, evidence.terms, at_least=2) for sentence in sentences)
        or (says("which", text) and "?" in text)
        or evidence.results
    )


def _only_describes(sentence: Sentence, evidence: Evidence) -> bool:
    if any(says(name, sentence.text) for name in ("in_stock", "sold_out")) or "€" in sentence.text:
        return True  # A fact, which has been checked.
    terms = sources_of(sentence.text, evidence.terms, share=0.5)
    known = forms(
        spoken(" ".join([*map(evidence.sheet, evidence.products), *terms, evidence.config.name, evidence.message]))
    )
    clauses = moods(evidence.plain(sentence.original))
    statements = [text for text, mood in clauses if mood is Mood.STATEMENT and not is_listed("hedged", text)]
    words = [word for text in statements for word in without(["harmless", "assent", "courtesy"], text).split()]
    # "Et une Galet, une !" describes nothing.
    is_announcement = sentence.names_a_product and not ("?" in sentence.text or says("verbs", sentence.text))
    return not (statements and is_announcement and not says("harmless", sentence.text)) and all(
        word.isdigit() or is_listed("describing", word) or forms(word) <= known for word in words
    )
