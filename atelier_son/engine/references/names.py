"""The products that a name means. Where several bear it, the conversation may tell which."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from atelier_son.engine.language.classifier import is_common
from atelier_son.engine.language.intents import REMOVALS
from atelier_son.engine.language.mentions import Link, Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import skus_of
from atelier_son.engine.references.pointers import common
from atelier_son.engine.scene import Match, Scene
from atelier_son.store.search import Offer, Results
from atelier_son.store.search.french import stem, stem_list
from atelier_son.store.search.index import KIND, NAME, TEXT, stems_in
from atelier_son.store.search.terms import Term


def named(scene: Scene, request: Request, mention: Mention, among: Sequence[Offer] | None) -> Match:
    vocabulary = scene.finder.vocabulary
    name = vocabulary.terms(mention.name, small_talk=True)
    terms = [*name, *vocabulary.terms([*mention.qualifiers, *mention.options])]
    if not terms:
        return Match()
    found = scene.finder.identify(terms, among) if among is not None else _in_catalogue(scene, request, mention, terms)
    more, missing = found.total - len(found.offers), _unmet(mention, terms, found)
    is_guess = all(term.guessed or term.text in found.missing for term in name)
    if among is None:
        return Match(
            found.offers, more, missing, _is_doubtful(scene, request, mention, found.offers, is_guess=is_guess)
        )
    if terms[0].field == KIND and terms[0].text in found.missing:
        return Match()
    if request.intent in REMOVALS and name and name[0].text not in found.missing:
        missing = tuple(filter(vocabulary.knows, missing))  # "Enlevez ce fichu câble".
    return Match(tuple(common(among, found.offers)), more, missing, guessed=is_guess and bool(name))


def _in_catalogue(scene: Scene, request: Request, mention: Mention, terms: Sequence[Term]) -> Results:
    found = scene.finder.identify(terms)
    if found.total == 1 and _is_bare_kind(scene, mention) and not mention.qualifiers:
        # "Un pantalon" may be a pair of jeans too, though only one product is called so.
        of_kind = scene.finder.search(terms[0].text)
        found = replace(of_kind, missing=found.missing) if of_kind.total > 1 else found
    if found.total > 1:
        found = _for_purpose(scene, request, terms, found)
    if found.total > 1:
        found = _in_conversation(scene, request, mention, terms, found)
    return found


def _is_bare_kind(scene: Scene, mention: Mention) -> bool:
    name = scene.finder.vocabulary.terms(mention.name, small_talk=True)
    return [term.field for term in name] == [KIND] and not mention.definite


def _is_doubtful(scene: Scene, request: Request, mention: Mention, offers: Sequence[Offer], *, is_guess: bool) -> bool:
    """Whether the words may only describe a need, or be a slip for something else."""
    terms = scene.finder.vocabulary.terms
    name = terms(mention.name, small_talk=True)
    is_new = {*scene.memory.focus, *scene.memory.shown, *scene.cart}.isdisjoint(skus_of(offers))
    if is_guess and (name or is_new or not mention.definite):
        return True
    if is_new and name and all(term.trait for term in name) and not mention.options:
        return True
    # "Il me faut un casque antibruit" states a need; "ajoutez le casque antibruit" picks one.
    is_described = any(term.field == TEXT for term in terms([*mention.qualifiers, *mention.options]))
    is_described |= "avec" in request.clause.words
    only_wants = request.says("want") and not request.says("add", "put", "take", "ordering")
    return _is_bare_kind(scene, mention) and is_described and mention.quantity == 1 and only_wants


def _unmet(mention: Mention, terms: Sequence[Term], found: Results) -> tuple[str, ...]:
    """The unmet words that may mean another product. After a product's own name, a strange word does not."""
    has_own_name = any(term.field == NAME and term.text not in found.missing for term in terms)

    def matters(term: Term) -> bool:
        if term.field in (KIND, NAME) or stem(term.text) in stem_list("nouns"):
            return True
        return not is_common(term.text) and not (has_own_name and not term.field)

    unmet = (term for term in terms if term.text in found.missing and term.text not in mention.options)
    return tuple(term.text for term in unmet if matters(term))


def _for_purpose(scene: Scene, request: Request, terms: Sequence[Term], found: Results) -> Results:
    """ "Une housse pour le Nova", or "le câble qui va avec"."""
    finder, focus = scene.finder, scene.offers(scene.memory.focus)
    owner = next((m.name or m.qualifiers for m in request.mentions if m.link is Link.FOR and m.is_named), [])
    if not owner and focus and request.says("matching"):
        owner = sorted(stems_in(focus[0], NAME))
    if owner:
        purposes = [replace(term, context=True) for term in finder.vocabulary.terms(owner)]
        found = replace(finder.identify([*terms, *purposes]), missing=found.missing)
    return _told_by(focus[0], found) if focus and found.total > 1 and request.says("matching", "for_that") else found


def _told_by(other: Offer, found: Results) -> Results:
    """The one of `found` that the description of `other` names: the cable of a speaker that charges by USB-C."""
    told = stems_in(other, NAME, TEXT)
    names = {offer: stems_in(offer, NAME) for offer in found.offers}
    shared = set.intersection(*names.values())
    fitting = tuple(offer for offer, name in names.items() if (name - shared) & told)
    return replace(found, offers=fitting, total=1) if len(fitting) == 1 else found


def _in_conversation(
    scene: Scene, request: Request, mention: Mention, terms: Sequence[Term], found: Results
) -> Results:
    finder, kind = scene.finder, scene.memory.kind
    for skus in _lately_seen(scene, request, mention, found):
        offers = scene.offers(skus)
        if offers and (near := finder.identify(terms, prefer=offers)).total < found.total:
            return replace(near, missing=found.missing)
    if terms[0].field == KIND or not kind:
        return found
    of_kind = finder.identify([*finder.vocabulary.terms(kind.split()), *terms])
    return found if of_kind.missing else of_kind


def _lately_seen(scene: Scene, request: Request, mention: Mention, found: Results) -> list[Collection[str]]:
    """Where to look for the product meant, the likeliest place first."""
    memory = scene.memory
    if request.budget.order or request.says("other"):
        return []
    if mention.definite or request.says("more", "same"):
        is_listed = not set(memory.shown).isdisjoint(skus_of(found.offers))
        return [memory.focus, memory.trail, memory.shown, scene.cart, () if is_listed else memory.past]
    # "Un casque" is the one just looked at only if that was in an earlier message, and it can still be added.
    earlier = scene.offers(memory.focus if memory.focus == scene.focus_before else ())
    return [[offer.first.sku for offer in earlier if offer.first.sku not in scene.cart and not offer.sold_out]]
