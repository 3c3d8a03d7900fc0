"""What customers read about products, stock and the shop's terms."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from atelier_son.replies import advisers
from atelier_son.replies.french import money, series
from atelier_son.replies.report import Report
from atelier_son.shop.catalogue import Product
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.faq import FaqEntry
from atelier_son.shop.text import fold, shorten, words
from atelier_son.store.search import Offer, Results
from atelier_son.store.search.descriptions import excerpt
from atelier_son.store.search.faq import Answers, stands_alone

_ROOM = 850
"""Characters for a list of products: a reply may hold other things too."""
_LONGEST_ANSWER = 1200
_LONGEST_NAME = 90
_SHORTEST_LINE = 70
_MOST_VALUES = 12


def found(results: Results, config: ShopConfig, question: str, message: str, said: Sequence[Report] = ()) -> Report:
    """The products that fit. `question` asks about them, and picks what is quoted of their descriptions.

    The list is shorter when the reply has already `said` much.
    """
    offers, room = results.offers, max(_ROOM - sum(len(report.text) for report in said), _ROOM // 3)
    opening, products = _opening(results, message), listing(offers, config.currency, question, room=room)
    lines = []
    if (more := results.total - len(offers)) > 0:
        others = "1 autre produit correspond" if more == 1 else f"{more} autres produits correspondent"
        lines.append(f"{others} : précisez votre besoin ou votre budget.")
        if len(results.aisles) > 1:
            lines.append(shorten(f"Nos rayons : {', '.join(results.aisles)}.", _ROOM // 4))
    if question and not any(excerpt(offer, question).answers for offer in offers):
        lines.append("Je n'en sais pas plus : la fiche ne précise pas ce point.")
    lines.append(config.advice_notice)
    text, caption = ("\n".join(filter(None, [opening, shown, *lines])) for shown in (products, ""))
    data = {"total": results.total}
    return Report("produits", text, data=data, products=_items(offers), caption=None if question else caption)


def nothing_found(query: str) -> Report:
    text = "Je n'ai trouvé aucun produit qui corresponde : nous n'en vendons pas, ou pas sous ce nom."
    return Report("aucun_resultat", f"{text} {advisers.ON_REQUEST}", data={"requete": query})


def nothing_in_budget(query: str, nearest: Offer, config: ShopConfig) -> Report:
    price = money(nearest.price, config.currency)
    text = f"Je n'ai pas trouvé : aucun produit n'entre dans ce budget. Le plus proche est à {price}."
    return Report("aucun_resultat", text, data={"requete": query})


def stock(offers: Sequence[Offer], siblings: Sequence[Product], config: ShopConfig) -> Report:
    """`siblings` are the variants that can stand in for a sold-out one."""
    lines = [_stock_line(offer, config.currency) for offer in offers]
    if siblings:
        lines.append(f"Encore disponible en : {series([variant_name(item) for item in siblings[:_MOST_VALUES]])}.")
    return Report("stock", shorten("\n".join(lines), _ROOM), products=_items(offers))


def faq(answers: Answers) -> Report:
    if not answers.entries:
        return Report("sans_reponse", f"Je n'ai pas cette information. {advisers.ON_REQUEST}")
    text = shorten("\n".join(map(_answer, answers.entries)), _LONGEST_ANSWER)
    return Report(
        "faq", text if answers.complete else f"Je n'ai pas de réponse précise. Voici ce que je sais :\n{text}"
    )


def settings_as_faq(config: ShopConfig) -> list[FaqEntry]:
    """What `shop.toml` can answer when `faq.md` does not."""
    shipping, amount = config.shipping, partial(money, currency=config.currency)
    cost = f"La livraison coûte {amount(shipping.fee)}." if shipping.fee else "La livraison est offerte."
    if shipping.fee and shipping.free_from is not None:
        cost += f" Elle est offerte à partir de {amount(shipping.free_from)} d'achat."
    answers = {
        "Combien coûte la livraison ?": cost,
        "Quelle est la quantité maximale ?": f"La quantité maximale est de {config.max_quantity} par produit.",
        "Comment payer ?": config.payment_instructions,
        "Quels sont vos horaires ?": config.opening_hours and f"Nos horaires : {config.opening_hours}",
        "Vos conditions générales ?": config.terms_url and f"Nos conditions de vente : {config.terms_url}",
    }
    return [FaqEntry(question, answer) for question, answer in answers.items() if answer]


def listing(
    offers: Sequence[Offer], currency: str, question: str = "", *, described: bool = True, room: int = _ROOM
) -> str:
    """One line for each offer, with as much detail as there is room for."""
    description = room // (2 * len(offers)) if described and (len(offers) <= 3 or question) else 0
    styles: list[tuple[Callable[[Offer, str], str], int]] = [
        (_each_variant, description),
        (_option_values, description) if question else (_each_variant, 0),
        (_option_values, 0),
    ]
    bullet = "- " if len(offers) > 1 else ""
    if len({offer.name for offer in offers}) < len(offers):
        question = question or _differences(offers)
        styles = [(variants, max(length, _SHORTEST_LINE)) for variants, length in styles]
    for variants, length in styles:
        text = "\n".join(
            bullet + _line(offer, currency, variants, question, length, alone=not bullet) for offer in offers
        )
        if len(text) <= room:
            return text
    return "\n".join(shorten(line, max(room // len(offers), _SHORTEST_LINE)) for line in text.splitlines())


def _differences(offers: Sequence[Offer]) -> str:
    """The words that tell products of the same name apart: those that not all of their descriptions have."""
    names = Counter(offer.name for offer in offers)
    described = [set(words(offer.first.description)) for offer in offers if names[offer.name] > 1]
    return " ".join(sorted(set.union(*described) - set.intersection(*described)))


def variant_name(item: Product) -> str:
    return " / ".join(value for _, value in item.options) or item.name


def _answer(entry: FaqEntry) -> str:
    return entry.answer if stands_alone(entry) else f"« {entry.question} » {entry.answer}"


def _opening(results: Results, message: str) -> str:
    """A query may be a model's, so only words that the customer wrote are read back to them."""
    quotable = set(words(message)).issuperset(words(" ".join(results.missing)))
    if len(results.missing) > 2 or not quotable:
        return "Je n'ai pas trouvé exactement cela. Voici ce qui s'en approche :"
    if results.missing:
        quoted = series([f"« {_as_typed(term, message)} »" for term in results.missing], "ou")
        return f"Je n'ai pas trouvé de produit qui mentionne aussi {quoted}. Voici ce qui s'en approche :"
    if results.instead:
        return "Je n'ai pas de produit de ce nom. Voici ce qui s'y rapporte :"
    if results.aisles:
        return "Voici un aperçu de la boutique :"
    return "Voici ce que j'ai trouvé :" if len(results.offers) > 1 else ""


def _as_typed(term: str, message: str) -> str:
    """A query's words have lost their accents, which the message still has."""
    typed = {fold(word): word for word in re.findall(r"\w+", message.lower())}
    return " ".join(typed.get(word, word) for word in term.replace("_", " ").split())


def _line(
    offer: Offer, currency: str, variants: Callable[[Offer, str], str], question: str, length: int, *, alone: bool
) -> str:
    name, item = shorten(offer.name, _LONGEST_NAME), offer.first
    if len(offer.items) == 1:
        level = ", épuisé" if item.sold_out else f", {_availability(item)}" if alone else ""
        line = f"{name} ({item.sku}) : {money(item.price, currency)}{level}."
    else:
        start = "à partir de " if offer.price_varies else ""
        line = (
            f"{name} : {start}{money(offer.price, currency)}{', épuisé' * offer.sold_out}. {variants(offer, currency)}."
        )
    if any(item.restricted for item in offer.items):
        line += " Vendu uniquement par un conseiller."
    return f"{line} {excerpt(offer, question, length).text}".rstrip() if length else line


def _each_variant(offer: Offer, currency: str) -> str:
    def details(item: Product) -> str:
        price = [money(item.price, currency)] if offer.price_varies else []
        return ", ".join([item.sku, *price, *["épuisé"] * item.sold_out])

    return "Existe en " + ", ".join(f"{variant_name(item)} ({details(item)})" for item in offer.items)


def _option_values(offer: Offer, _: str) -> str:
    def shown(option: str, values: list[str]) -> str:
        marked = [value + " (épuisé)" * Offer(offer.having({option: [value]})).sold_out for value in values]
        return f"{option.capitalize()} : {', '.join(marked[:_MOST_VALUES])}{'…' * (len(values) > _MOST_VALUES)}"

    return ". ".join([*(shown(*option) for option in offer.options.items()), f"Réf. {offer.first.sku}, etc"])


def _stock_line(offer: Offer, currency: str) -> str:
    if len(offer.items) == 1:
        return f"{offer.name} ({offer.first.sku}), {money(offer.price, currency)} : {_availability(offer.first)}."
    levels = " ; ".join(f"{variant_name(item)} : {_availability(item)}" for item in offer.items)
    return f"{offer.name}, {'à partir de ' * offer.price_varies}{money(offer.price, currency)}. {levels}."


def _availability(item: Product) -> str:
    if item.sold_out:
        return "épuisé, et je n'ai pas de date de retour" if not item.family else "épuisé"
    return "disponible" if item.stock is None else f"disponible, {item.stock} en stock"


def _items(offers: Sequence[Offer]) -> tuple[Product, ...]:
    return tuple(item for offer in offers for item in offer.items)
