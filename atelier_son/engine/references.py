"""Which product a mention means: by its name, its place in a list, or what was last spoken of."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from atelier_son.engine.language.classifier import is_common
from atelier_son.engine.language.intents import REMOVALS
from atelier_son.engine.language.lexicon import may_describe
from atelier_son.engine.language.mentions import Link, Mention
from atelier_son.engine.language.requests import Request
from atelier_son.engine.memory import skus_of
from atelier_son.engine.scene import Match, Scene
from atelier_son.shop.catalogue import Product
from atelier_son.shop.options import COLOUR, SHADES
from atelier_son.store.search import Offer, Results
from atelier_son.store.search.descriptions import measure
from atelier_son.store.search.french import is_empty, is_number, stem, stem_list, tokens
from atelier_son.store.search.index import KIND, NAME, OPTION, TEXT, head_of, searchable
from atelier_son.store.search.offers import as_offers, group_of
from atelier_son.store.search.terms import Term
from atelier_son.turn import Call


def resolve(
    scene: Scene,
    request: Request,
    mention: Mention,
    among: Sequence[Offer] | None = None,
    keeping: Product | None = None,
) -> Match:
    """What `mention` means, in the catalogue or `among` some offers. Unnamed options are those of `keeping`."""
    if mention.reference:
        return Match(tuple(as_offers(scene.finder.by_codes(mention.reference))))
    if (
        request.says("size_up", "size_down")
        and not mention.options
        and among is None
        and (size := _next_size(scene, request))
    ):
        return size
    match = _named(scene, request, mention, among) if mention.name or mention.qualifiers else None
    if mention.rank:
        match = _ranked(scene, mention, match, among)
    if match and keeping and any(head_of(item.name) == head_of(keeping.name) for item in match.items):
        match = replace(match, guessed=False)  # One of the same kind is a safe reading of a replacement.
    match = match or _spoken_of(scene, request, mention, among)
    seen = (
        [keeping.sku]
        if keeping
        else [sku for sku in scene.memory.focus if sku not in scene.cart or request.says("same")]
    )
    match = _with_options(scene, match, mention, seen if among is None and mention.name else [])
    if keeping and len(match.offers) == 1 and head_of(match.offers[0].name) == head_of(keeping.name):
        match = replace(match, offers=(_most_like(keeping, match.offers[0]),))
    if match.missing and not mention.is_named and among is None and not keeping and not request.asks:
        other = _with_options(scene, Match(tuple(_only_one_with(scene, mention.options))), mention, [])
        match = other if other.offers and not other.missing and len(mention.options) > 2 else match
    return _by_comparison(match, request) if len(match.items) > 1 and not match.more else match


def notice(scene: Scene, request: Request) -> None:
    """A product named in passing is what a later pronoun means, unless this message has just dealt with another."""
    if any(isinstance(step, Call) and step.name != "escalader_vers_humain" for step in scene.steps):
        return
    named = (mention for mention in request.mentions if mention.name or request.says("ranked_item"))
    meant = [resolve(scene, request, mention).offers for mention in named]
    held = [offers for offers in meant if not scene.cart.keys().isdisjoint(skus_of(offers))]
    is_owned = request.says("owning") and not held and bool(scene.memory.focus)  # "Ah, j'ai un Nova. Retirez-les."
    if meant and not is_owned:
        scene.memory.look_at((held or meant)[0])


def described(scene: Scene, words: Sequence[str], among: Sequence[Offer]) -> list[Offer]:
    """Those of `among` that a description fits, as in "celle qui va sous la douche". None if it tells nothing."""
    telling = [word for word in words if not is_number(word) and (may_describe(word) or is_empty(word))]
    fitting = scene.finder.search(" ".join(telling), among=among).offers
    kept = _common(among, fitting)
    return kept if len(kept) < len(among) else []


def _named(scene: Scene, request: Request, mention: Mention, among: Sequence[Offer] | None) -> Match:
    vocabulary = scene.finder.vocabulary
    name = vocabulary.terms(mention.name, small_talk=True)
    terms = [*name, *vocabulary.terms([*mention.qualifiers, *mention.options])]
    if not terms:
        return Match()
    found = scene.finder.identify(terms, among or ())
    if (
        among is None
        and found.total == 1
        and len(name) == 1
        and name[0].field == KIND
        and not (mention.definite or mention.qualifiers)
    ):
        # "Un pantalon" may be a pair of jeans too, though only one product is called so.
        of_kind = scene.finder.search(name[0].text)
        found = replace(of_kind, missing=found.missing) if of_kind.total > 1 else found
    if among is None and found.total > 1:
        found = _in_context(scene, request, mention, terms, found)
    if among is not None and terms[0].field == KIND and terms[0].text in found.missing:
        return Match()
    offers = _common(among, found.offers) if among is not None else list(found.offers)
    missing = [word for word in found.missing if word not in mention.options and _matters(word, terms, found)]
    if among is not None and request.intent in REMOVALS and name and name[0].text not in found.missing:
        missing = [word for word in missing if vocabulary.knows(word)]
    unsure = all(term.guessed or term.text in found.missing for term in name) and (among is None or bool(name))
    is_trait = bool(name) and all(term.trait for term in name) and not mention.options
    is_new = {*scene.memory.focus, *scene.memory.shown, *scene.cart}.isdisjoint(skus_of(offers))
    unsure = (unsure and (bool(name) or is_new or not mention.definite)) or (is_trait and among is None and is_new)
    # "Il me faut un casque antibruit" states a need; "ajoutez le casque antibruit" picks one.
    is_need = (
        len(name) == 1 and name[0].field == KIND and any(term.field == TEXT for term in terms) and not mention.definite
    )
    unsure |= (
        is_need
        and among is None
        and mention.quantity == 1
        and request.says("want")
        and not request.says("add", "put", "take", "ordering")
    )
    return Match(tuple(offers), found.total - len(found.offers), tuple(missing), guessed=unsure)


def _matters(word: str, terms: Sequence[Term], found: Results) -> bool:
    """Whether an unmet word may mean another product. After a product's own name, a strange word does not."""
    term = next(term for term in terms if term.text == word)
    if term.field in (KIND, NAME) or stem(word) in stem_list("nouns"):
        return True
    has_own_name = any(other.field == NAME and other.text not in found.missing for other in terms)
    return not is_common(word) and not (has_own_name and not term.field)


def _in_context(scene: Scene, request: Request, mention: Mention, terms: Sequence[Term], found: Results) -> Results:
    """Of several products that have the name, the one that the conversation points to."""
    memory, finder = scene.memory, scene.finder
    owner = next((m.name or m.qualifiers for m in request.mentions if m.link is Link.FOR and m.is_named), [])
    if not owner and request.says("matching") and (focus := scene.offers(memory.focus)):
        owner = sorted(searchable(focus[0])[NAME])
    if owner:
        purposes = [replace(term, context=True) for term in finder.vocabulary.terms(owner)]
        found = replace(finder.identify([*terms, *purposes]), missing=found.missing)
    if request.says("matching", "for_that") and found.total > 1 and (focus := scene.offers(memory.focus)):
        found = _going_with(focus[0], found)
    again = mention.definite or request.says("more", "same")
    # "Un casque" is the one just looked at only if that was in an earlier message, and it can still be added.
    earlier = [offer for offer in scene.offers(memory.focus) if memory.focus == scene.focus_before]
    looked_at = [offer.first.sku for offer in earlier if offer.first.sku not in scene.cart and not offer.sold_out]
    is_listed = not set(memory.shown).isdisjoint(skus_of(found.offers))
    spoken_of = (memory.focus, memory.trail, memory.shown, scene.cart, () if is_listed else memory.past)
    pools = spoken_of if again else (looked_at,)
    for pool in pools if found.total > 1 and not request.budget.order and not request.says("other") else ():
        offers = scene.offers(pool)
        if offers and (near := finder.identify(terms, prefer=offers)).total < found.total:
            return replace(near, missing=found.missing)
    if terms[0].field != KIND and memory.kind and found.total > 1:
        of_kind = finder.identify([*finder.vocabulary.terms(memory.kind.split()), *terms])
        return found if of_kind.missing else of_kind
    return found


def _going_with(other: Offer, found: Results) -> Results:
    """The one of `found` that the description of `other` names: the cable of a speaker that charges by USB-C."""
    told = searchable(other)[NAME] | searchable(other)[TEXT]
    names = [searchable(offer)[NAME] for offer in found.offers]
    shared = set.intersection(*map(set, names))
    named = [offer for offer, name in zip(found.offers, names, strict=True) if (name - shared) & told]
    return replace(found, offers=tuple(named), total=1) if len(named) == 1 else found


def _next_size(scene: Scene, request: Request) -> Match | None:
    """What "la taille au-dessus" is to the item in focus. Sizes are listed from the smallest."""
    focus = scene.products(scene.memory.focus)
    if len(focus) != 1 or not focus[0].options:
        return None
    colour = dict(focus[0].options).get(COLOUR)
    sizes = [item.sku for item in scene.finder.whole(focus[0]).items if dict(item.options).get(COLOUR) == colour]
    place = sizes.index(focus[0].sku) + (1 if request.says("size_up") else -1)
    return scene.match([sizes[place]]) if 0 <= place < len(sizes) else replace(scene.match(sizes), guessed=True)


def _ranked(scene: Scene, mention: Mention, named: Match | None, among: Sequence[Offer] | None) -> Match:
    listed = list(among if among is not None else scene.listed)
    if named and named.offers and mention.name:
        listed = _common(listed, named.offers) or list(named.offers)
    counts_variants = among is not None or not listed
    listed = listed or scene.offers(scene.memory.focus)
    if len(listed) == 1 and counts_variants:
        listed = [Offer((item,)) for item in listed[0].items]
    assert mention.rank is not None
    index = mention.rank - 1 if mention.rank > 0 else mention.rank
    return Match((listed[index],)) if -len(listed) <= index < len(listed) else Match()


def _spoken_of(scene: Scene, request: Request, mention: Mention, among: Sequence[Offer] | None) -> Match:
    """What a pronoun, a bare option or nothing at all stands for."""
    focus = scene.offers(scene.memory.focus)
    listed = list(among) if among is not None else scene.listed
    if request.says("other") and focus and not request.says("for_other"):
        return Match(tuple(_others(scene, focus[0], listed)))
    chooses = request.budget.order or request.says("superlative")
    if request.says("available_one") and (available := [offer for offer in listed if not offer.sold_out]):
        return Match(tuple(available))
    if (
        request.says("pointing")
        and not request.says("most_of_all")
        and (fitting := described(scene, request.clause.words, listed))
    ):
        return Match(tuple(fitting))
    if among is not None:
        in_focus = [item for offer in among for item in offer.items if item.sku in scene.memory.focus]
        return Match(tuple(as_offers(in_focus) if in_focus and not chooses and not mention.options else among))
    # "Le moins cher" goes back to the list, and so does a colour that the product in focus cannot have.
    back_to_list = (
        bool(listed)
        and bool(focus)
        and (
            ((chooses or request.says("which_one")) and len(focus[0].items) == 1 and _common(listed, focus))
            or (mention.options and not focus[0].options)
        )
    )
    if focus and not back_to_list:
        has_no_choice = request.says("superlative") and len(focus[0].items) == 1 and not mention.options
        return Match((*focus, *(_others(scene, focus[0], []) if has_no_choice else ())))
    return Match(tuple(listed or scene.offers(scene.cart) or _only_one_with(scene, mention.options)))


def _only_one_with(scene: Scene, options: Sequence[str]) -> Sequence[Offer]:
    """ "Deux pots de terracotta" needs no name if one product comes in that colour."""
    found = scene.finder.identify(scene.finder.vocabulary.terms(options)) if options else Results()
    return found.offers if found.total == 1 and not found.missing else ()


def _others(scene: Scene, focus: Offer, listed: Sequence[Offer]) -> list[Offer]:
    """What "l'autre" may be: the rest of the list, else the other variants, else others of the same kind."""
    rest = [item for offer in listed for item in offer.items if item not in focus.items]
    if rest and _common(listed, [focus]):
        return [offer for offer in as_offers(rest) if not _common([offer], [focus])] or as_offers(rest)
    if variants := [item for item in scene.finder.whole(focus.first).items if item not in focus.items]:
        return as_offers(variants)
    kind = scene.finder.identify(scene.finder.vocabulary.terms([head_of(focus.name)]))
    return [offer for offer in kind.offers if offer.first != focus.first]


def _with_options(scene: Scene, match: Match, mention: Mention, seen: Sequence[str]) -> Match:
    """Narrows each offer to the variants asked for. Options that are not named stay as in the variants `seen`."""
    asked = _stems(scene, mention.options)
    words = asked | _stems(scene, [*mention.name, *mention.qualifiers])
    narrowed, lacking = [], []
    for offer in match.offers:
        whole = scene.finder.whole(offer.first) if asked else offer
        known = Offer(tuple(item for item in offer.items if item.sku in seen) or offer.items)
        wanted = whole.options_named(words)
        items = whole.having(known.options | wanted)
        unmet = [word for word in mention.options if not _has(whole, _stems(scene, [word]))]
        shaded = [
            colour for colour, shade in pairwise(mention.options) if _are_colours(colour, shade) and shade not in unmet
        ]
        unmet = [word for word in unmet if word not in shaded]  # "Bleu marine" is "marine".
        if items and not unmet:
            narrowed.append(Offer(items))
        else:
            lacking.append(Offer(_nearest(whole, known, wanted)))
    if not narrowed and len(lacking) == 1 and not mention.name:
        narrowed = _twins(scene, lacking[0], mention.options)
    if narrowed or not lacking:
        labelled = [
            offer for offer in narrowed if asked and asked <= searchable(offer)[NAME] | searchable(offer)[OPTION]
        ]
        return replace(match, offers=tuple(labelled or narrowed))
    return replace(match, offers=tuple(lacking), missing=(*match.missing, " ".join(mention.options)))


def _are_colours(*words: str) -> bool:
    return all(word in SHADES or stem(word) in stem_list("colours") for word in words)


def _most_like(item: Product, offer: Offer) -> Offer:
    """The variants of `offer` that have the colour or the size of `item`, where it comes in those."""
    shared = {option: [value] for option, value in item.options if value in offer.options.get(option, ())}
    return Offer(offer.having(shared) or offer.items) if item not in offer.items else offer


def _twins(scene: Scene, offer: Offer, options: Sequence[str]) -> list[Offer]:
    """The products with the same name but for a measure or a colour, when the catalogue does not group them."""
    varying = stem_list("units") | stem_list("colours")
    name = [word for word in tokens(offer.name) if not is_number(word) and stem(word) not in varying]
    terms = scene.finder.vocabulary.terms([*name, *options], small_talk=True)
    return list(scene.finder.identify(terms).offers) if not offer.options and scene.finder.is_name(terms) else []


def _nearest(whole: Offer, known: Offer, wanted: dict[str, list[str]]) -> tuple[Product, ...]:
    """The variants to suggest when the one asked for does not exist."""
    first = dict(list(wanted.items())[:1])
    return whole.having(known.options | wanted) or whole.having(wanted) or whole.having(first) or whole.items


def _has(offer: Offer, stems: set[str]) -> bool:
    fields = searchable(offer)
    return not stems.isdisjoint(fields[OPTION] | fields[NAME] | (set() if offer.options else fields[TEXT]))


def _stems(scene: Scene, words: Sequence[str]) -> set[str]:
    terms = scene.finder.vocabulary.terms(words, small_talk=True)
    return {word for term in terms for phrase in term.spellings for word in phrase}


def _by_comparison(match: Match, request: Request) -> Match:
    """What a budget, "le moins cher" or "le plus long" leaves. "Pas cher" only suggests the cheapest."""
    amounts = (
        {Decimal(word) for word in request.clause.words if is_number(word)}
        if request.says("price") or "a" in request.clause.words
        else ()
    )
    items = [item for item in match.items if item.price in amounts]
    items = items or [item for item in match.items if request.budget.allows(item.price)]
    order, is_superlative = request.budget.order, request.says("superlative")
    sizes = {item: measure(item, request.text) for item in items} if is_superlative and not order else {}
    is_format = len({head_of(item.name) for item in items}) == 1 and not request.says("feature", "quality")
    if order or (None in sizes.values() and is_format):
        sizes = {item: item.price for item in items}  # Of two formats, the large one is the dearer.
    if is_format and not order and len(set(sizes.values())) == 1:
        sizes = {item: Decimal(place) for place, item in enumerate(items)}  # Sizes are listed from the smallest.
    if figures := [size for size in sizes.values() if size is not None]:
        smallest = order == "prix_croissant" if order else request.says("small")
        items = [item for item in items if sizes[item] == (min if smallest else max)(figures)]
    guessed = bool(order and not is_superlative) or 0 < len(figures) < len(sizes)
    return replace(match, offers=tuple(as_offers(items)), guessed=match.guessed or guessed)


def _common(offers: Sequence[Offer], others: Sequence[Offer]) -> list[Offer]:
    """Those of `offers` that are, variants aside, among `others`."""
    groups = {group_of(other.first) for other in others}
    return [offer for offer in offers if group_of(offer.first) in groups]
