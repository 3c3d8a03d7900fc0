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
    about_money = says("favours", evidence.message) or "€" in evidence.message
    nothing_was_tried = _wants_deed(evidence) and not evidence.turn.calls
    if (about_money or nothing_was_tried) and _is_bare_yes(sentences, evidence):
        return True
    if not evidence.turn.sells or evidence.results or not _is_unmet(evidence):
        return False
    declines = any(mood is Mood.REFUSAL for sentence in sentences for _, mood in moods(sentence.text))
    return not declines and not all(_only_describes(sentence, evidence) for sentence in sentences)


def _wants_deed(evidence: Evidence) -> bool:
    turn, message = evidence.turn, evidence.message
    seeks_advice = "?" in message and (bool(turn.reports) or says("inquiries", message))
    return (says("requests", message) and not seeks_advice) or asks_for_action(turn) or turn.pending is not None


def _is_unmet(evidence: Evidence) -> bool:
    """Only a change to the cart is known to be all that was asked for: a ticket is not the refund."""
    turn = evidence.turn
    kinds = {report.kind for report in turn.reports}
    if Kind.REFUSAL in kinds:
        return True
    if Kind.ACTION in kinds:
        return says("beyond_cart", evidence.message) or any(call.name not in CART_TOOLS for call in turn.calls)
    return _wants_deed(evidence)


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
    clauses = moods(evidence.plain(sentence.original))
    statements = [text for text, mood in clauses if mood is Mood.STATEMENT and not is_listed("hedged", text)]
    if statements and _is_announcement(sentence):
        return False
    terms = sources_of(sentence.text, evidence.terms, share=0.5)
    given = [*map(evidence.sheet, evidence.products), *terms, evidence.config.name, evidence.message]
    known = forms(spoken(" ".join(given)))
    words = [word for text in statements for word in without(["harmless", "assent", "courtesy"], text).split()]
    return all(word.isdigit() or is_listed("describing", word) or forms(word) <= known for word in words)


def _is_announcement(sentence: Sentence) -> bool:
    """A name with no verb describes nothing: "Et une Galet, une !"."""
    text = sentence.text
    return sentence.names_a_product and not ("?" in text or says("verbs", text) or says("harmless", text))
