"""Prose that makes no claim, and still lets the customer believe that they got what they asked for.

After "remboursez-moi", "Entendu !" is a promise. After "ajoutez-le", so is any idiom: "et hop, affaire conclue".
So when a turn is about getting something done, a statement may only use words that are known to describe.
"""

from collections.abc import Sequence

from atelier_son.guards.facts.evidence import Evidence, asks_for_action, sources_of
from atelier_son.guards.facts.moods import Mood, moods
from atelier_son.guards.facts.reading import Sentence
from atelier_son.guards.facts.wording import figures_in, forms, is_listed, opens_with, says, spoken, without
from atelier_son.replies.report import Kind


def hints_at_deed(sentences: Sequence[Sentence], evidence: Evidence) -> bool:
    turn = evidence.turn
    acted = any(report.kind in (Kind.ACTION, Kind.REFUSAL) or report.code == "suivi" for report in turn.reports)
    about_money = says("favours", evidence.message) or "€" in evidence.message
    seeks_advice = "?" in evidence.message and bool(turn.reports)
    requests = says("requests", evidence.message) and not seeks_advice
    wants_deed = requests or asks_for_action(turn) or turn.pending is not None
    if (about_money or (wants_deed and not turn.calls)) and _is_bare_yes(sentences, evidence):
        return True
    at_stake = turn.sells and not evidence.results and (acted or wants_deed)
    return at_stake and not all(_only_describes(sentence, evidence) for sentence in sentences)


def _is_bare_yes(sentences: Sequence[Sentence], evidence: Evidence) -> bool:
    """A yes that goes on to give the shop's own figures or terms, or to ask which one, asserts no more than those."""
    text = " ".join(sentence.text for sentence in sentences)
    return opens_with("assent", text) and not (
        any(figure.unit == "€" or figure.is_measure for figure in figures_in(text))
        or any(sources_of(sentence.text, evidence.terms, at_least=2) for sentence in sentences)
        or (says("which", text) and "?" in text)
        or evidence.results
    )


def _only_describes(sentence: Sentence, evidence: Evidence) -> bool:
    sheets = map(evidence.sheet, evidence.products)
    terms = sources_of(sentence.text, evidence.terms, share=0.5)
    known = forms(spoken(" ".join([*sheets, *terms, evidence.config.name, evidence.message])))
    statements = [text for text, mood in moods(evidence.plain(sentence.original)) if mood is Mood.STATEMENT]
    words = [word for text in statements for word in without(["harmless", "assent", "courtesy"], text).split()]
    # "Et une Galet, une !" describes nothing.
    is_announcement = sentence.names_a_product and not ({"€", "?"} & set(sentence.text) or says("verbs", sentence.text))
    return not (statements and is_announcement and not says("harmless", sentence.text)) and all(
        word.isdigit() or is_listed("describing", word) or forms(word) <= known for word in words
    )
