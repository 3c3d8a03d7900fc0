"""What a request with no verb means, such as "le bleu", "trois" or "et la housse ?". What came before decides."""

from collections.abc import Callable
from itertools import pairwise

from atelier_son.engine.context.rules import AS_BEFORE, Case, Rules, Test
from atelier_son.engine.language.intents import ADDITIONS, CHANGES, QUESTIONS, REMOVALS, Intent
from atelier_son.engine.language.lexicon import word_class
from atelier_son.engine.language.mentions import Link
from atelier_son.store.search.french import is_number

rules = Rules()


def means(intent: Intent | None) -> Callable[[Test], Test]:
    return rules.turn(Intent.FRAGMENT, into=intent)


@means(Intent.TRACK)
def order_number(case: Case) -> object:
    """« La 1002 », or « et l'autre ? » after news of a parcel."""
    return case.says("{commande}") or (case.last is Intent.TRACK and not case.mention.name)


@means(Intent.STOCK)
def none_left(case: Case) -> object:
    """« Plus de coussinets ? », « toujours pas de barre de son ? »"""
    return case.request.clause.question and case.mention.name and case.says("not_that", "no_more")


@means(Intent.FAQ)
def even_for(case: Case) -> object:
    """« Même pour un Nova ? », after an answer from the terms."""
    return case.last is Intent.FAQ and case.says("insisting_on") and case.request.asks


@means(Intent.FAQ)
def instalments(case: Case) -> object:
    """« En 3 fois » is a way to pay, and no quantity."""
    words = case.request.clause.words
    is_times = any(before == "en" and after in ("fois", "x") for before, after in zip(words, words[2:], strict=False))
    return is_times and not case.mention.is_named and not case.mention.options


@means(Intent.REMOVE)
def retraction(case: Case) -> object:
    """« Rectificatif : pas de casque », of one that is in the cart."""
    is_alone = len([other for other in case.message if other.says("{produit}")]) == 1
    if not (case.says("not_that") and case.request.corrects and case.mention.name and is_alone and case.scene.cart):
        return False
    return case.held.item


@means(Intent.KEEP)
def rejection(case: Case) -> object:
    """« Pas de housse »."""
    return case.says("not_that") and not case.request.budget


@means(Intent.REMOVE)
def no_more(case: Case) -> object:
    """« Plus de câble du tout »."""
    is_likewise = case.says("neither") and case.last in REMOVALS
    return (case.says("no_more") or is_likewise) and case.mention.quantity is None


@means(Intent.KEEP)
def further_rejection(case: Case) -> object:
    """« La housse non plus », after « je ne veux pas du casque »."""
    return case.says("neither") and not case.request.asks


@means(Intent.REMOVE)
def given_up(case: Case) -> object:
    """« Tant pis pour la barre »."""
    return case.says("giving_up") and case.mention.quantity is None


@means(Intent.REMOVE)
def turned_down(case: Case) -> object:
    """« Le casque oui, la housse non »."""
    is_denied = case.mention.name and case.says("then_no") and not case.request.asks
    return is_denied and case.mention.definite and case.scene.cart and case.request.clause is case.message[-1].clause


@means(Intent.SET_QUANTITY)
def doubling(case: Case) -> object:
    """« Le double », « la moitié »."""
    return case.says("double", "half")


@means(Intent.DISCOUNT)
def percentage(case: Case) -> object:
    """« 10 % »."""
    return not case.mention.is_named and "pourcent" in case.mention.options


@means(Intent.DECREASE)
def fewer(case: Case) -> object:
    """« Un de moins »."""
    return case.says("fewer", "minus") and not case.mention.options


@means(Intent.PRICE)
def cheapest_listed(case: Case) -> object:
    """« Le moins cher des deux ? »"""
    return case.request.asks and case.says("the_most") and not case.mention.name and case.scene.memory.shown


@means(Intent.SEARCH)
def budget(case: Case) -> object:
    """« Un casque à moins de 60 € », but not « le moins cher, alors »."""
    return case.request.budget and not (case.says("the_most") and choice(case))


@means(Intent.UNKNOWN)
def number_of_nothing(case: Case) -> object:
    """« Trois », when no product has been spoken of."""
    memory = case.scene.memory
    counts = case.mention.quantity or case.says("limit", "rest", "every")
    return _is_bare(case) and not (counts and (memory.focus or memory.shown or case.scene.cart))


@means(Intent.ADD_MORE)
def further_number(case: Case) -> object:
    """« Et encore deux », or « un pour ma sœur » after one for oneself."""
    is_share = case.request.clause.link and "pour" in case.request.clause.words
    return _is_bare(case) and (case.says("more") or case.request.clause.words[0] in ("et", "plus") or is_share)


@means(Intent.ADD)
def number(case: Case) -> object:
    """« Cinq alors »."""
    return _is_bare(case)


@means(AS_BEFORE)
def same_question(case: Case) -> object:
    """« Et la housse ? » after a question on a price or a stock."""
    is_repeatable = case.last in QUESTIONS - {Intent.SEARCH, Intent.COMPARE}
    return case.request.asks and is_repeatable and (case.mention.definite or not case.mention.name)


@means(Intent.COMPARE)
def either(case: Case) -> object:
    """« Le bleu ou le vert ? »"""
    return case.request.asks and case.says("or")


@means(Intent.REPLACE)
def correction(case: Case) -> object:
    """« Non, le bleu » or « en L » right after adding something, and « un bleu au lieu du vert »."""
    request, mention = case.request, case.mention
    may_amend = request.corrects or not (mention.is_named or mention.quantity)
    amends = case.scene.just_changed and not _goes_on(case) and may_amend
    if amends and mention.name and mention.quantity:  # "Pardon, deux câbles" only recounts those of the cart.
        amends = not case.held.item
    other_option = request.corrects and mention.options and mention.quantity is None and case.scene.cart
    return not request.asks and (case.says("instead_of") or amends or other_option)


@means(Intent.REMOVE)
def further_removal(case: Case) -> object:
    """« Et la housse aussi » after a removal."""
    return not case.request.asks and case.last in REMOVALS and _goes_on(case) and case.mention.quantity is None


@means(Intent.SEARCH)
def kind_for_a_need(case: Case) -> object:
    """« Une poêle pour l'induction » or « un casque pas trop lourd » asks which would do."""
    has_need = case.message_says("denial") or any(m.link is Link.FOR and not m.name for m in case.request.mentions)
    is_open = case.mention.name and case.mention.quantity == 1 and not (case.request.in_list or _goes_on(case))
    several = has_need and is_open and len(case.meant.offers) > 1
    return several or (is_open and len(case.mention.name) == 1 and _tells_use(case) and not case.says("settling"))


@means(Intent.ADD)
def order(case: Case) -> object:
    """« Deux câbles », or « avec la housse » after adding something."""
    is_counted = case.mention.quantity is not None or case.says("as_many")
    return not case.request.asks and (is_counted or (case.last in CHANGES and _goes_on(case)))


@means(Intent.ADD)
def choice(case: Case) -> object:
    """« Le bleu alors » and « le bleu svp » pick it, where « le bleu » may only ask to see it."""
    mention = case.mention
    is_precise = mention.definite or not mention.name or mention.options or (case.says("settling") and case.meant.item)
    is_list = case.request.in_list and not any(other.asks or other.corrects for other in case.message)
    is_settled = case.says("settling") or (is_list and mention.definite and case.message[-1].says("settling"))
    is_singled_out = is_settled or (mention.definite and case.message_says("not_that", "doing_without"))
    is_next_search = case.last is Intent.SEARCH and case.request.clause.words[:2] == ["et", "des"]
    return not case.request.asks and is_precise and is_singled_out and not is_next_search


@means(Intent.ADD)
def shopping_list(case: Case) -> object:
    """« Casque + housse », « le casque et la housse », or « la housse, et je commande »."""
    is_list = any(other.intent is Intent.CHECKOUT or other.clause.link == "plus" for other in case.message)
    named = [other for other in case.message if other.intent is Intent.FRAGMENT and other.mentions[0].name]
    is_pair = len(named) > 1 and case.mention.definite and case.last not in QUESTIONS
    fills_empty_cart = case.last is Intent.CHECKOUT and not case.scene.cart and case.mention.name
    is_among_counted = case.request.in_list and case.mention.name and any(other.mentions[0].quantity for other in named)
    return not case.request.asks and (is_list or is_pair or fills_empty_cart or is_among_counted)


@means(Intent.ADD)
def full_designation(case: Case) -> object:
    """« La parka en M » leaves nothing to ask, unless it goes on with questions on stock or price."""
    mention = case.mention
    goes_on_asking = case.last in (Intent.STOCK, Intent.RESTOCK, Intent.PRICE) and (
        _goes_on(case) or not (mention.name or mention.definite)
    )
    has_measure = any(map(is_number, mention.name)) and len(mention.name) > 2
    misses_question = case.scene.memory.wishes and len(mention.name) == 1  # "Audio, le 3,5" was meant as an answer.
    if case.request.asks or goes_on_asking or misses_question or not (mention.options or has_measure):
        return False
    return mention.definite or case.meant.item


@means(Intent.ADD)
def second_try(case: Case) -> object:
    """« L'autre » after a sold-out one."""
    return not case.request.asks and case.scene.refused and case.last in ADDITIONS and not case.mention.name


@means(AS_BEFORE)
def further_question(case: Case) -> object:
    """« Et les enceintes » after any question."""
    return not case.request.asks and case.last in QUESTIONS - {Intent.COMPARE} and _goes_on(case)


@means(Intent.SEARCH)
def kind(case: Case) -> object:
    """« Casques »."""
    return case.mention.name and not case.mention.definite


@means(Intent.STOCK)
def option(case: Case) -> object:
    """« En bleu ? »"""
    return case.mention.options


@means(Intent.PRICE)
def anything_else(_: Case) -> object:
    """« Le deuxième » shows it."""
    return True


def _tells_use(case: Case) -> bool:
    """« Pour écouter au jardin » and « pour la douche » do. « Pour offrir » and « pour le Nova » do not."""
    after = (word for before, word in pairwise(case.request.clause.words) if before == "pour")
    has_verb = any(word.endswith(("er", "ir", "re")) and word not in word_class("no_need") for word in after)
    purposes = [word for mention in case.request.mentions if mention.link is Link.FOR for word in mention.qualifiers]
    return has_verb or any(term.hints and term.field for term in case.scene.finder.vocabulary.terms(purposes))


def _is_bare(case: Case) -> bool:
    return not case.mention.is_named and not case.mention.options and not case.says("pointing", "superlative")


def _goes_on(case: Case) -> bool:
    """Whether it comes on top of the last request. « Et en L, finalement » takes it back instead."""
    clause = case.request.clause
    is_linked = clause.words[0] in ("et", "avec", "plus") or clause.link == "et"
    return case.says("more", "same") or (is_linked and not (case.request.corrects and case.mention.quantity is None))
