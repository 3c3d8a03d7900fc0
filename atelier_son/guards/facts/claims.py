"""Sentences that say something was done or will be, or that promise a favour. Only code may write those."""

import re

from atelier_son.guards.facts.evidence import Evidence, Sentence, numbers_in
from atelier_son.shop.text import words


def _any(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b")


_PRONOUNS = r"(?:(?:vous|en|y|le|la|les|lui|leur|bien|deja|donc|aussi) |l')*"
_ACT = (
    r"ajout|rajout|retir|enlev|supprim|vid|modifi|remplac|enregistr|valid|confirm|annul|rembours|credit|debit|"
    r"transm|transfer|expedi|envo[iy]|reserv|accord|appliqu|escalad|signal|prev[ie]+n|notifi|finalis|effectu|vir"
)
# The assistant may say that it searched, understood or advises. Whatever else it has done or will do is a claim.
_OWN_DEED = re.compile(
    rf"\b(?:j'|je |nous |on ){_PRONOUNS}(?:ai|avons|a|viens d[e']|venons d[e']|vais|allons|va) ?{_PRONOUNS}"
    r"(?!(?:trouv|cherch|compr|verifi|regard|compar|consult|calcul|selectionn|present|conseill|aid|propos)\w*)"
    r"(?:\w{3,}(?:e|es|ee|ees|er|re)|mis|mise|pris|fait|transmis|ouvert|ouvrir|emis|prevenu|prevenir)\b"
    rf"|\b(?:j'|je |nous |on ){_PRONOUNS}(?:(?:{_ACT})\w*|mets|mettons|passe|passons|offre|offrons|ouvre|fais)\b"
    r"|\bje m'en (?:occupe|charge)\b"
)
_DONE = re.compile(
    rf"\b(?:c'est|ete|est|sont|sera|seront|serez|etes|etre|voila) (?:(?:bien|deja|desormais|maintenant|bientot) )*"
    rf"(?:(?:{_ACT}|command|regl|pay)(?:e|ee|es|ees|is|ise|u)|mis en relation|pris en|prise en|recontacte|contacte)\b"
    rf"|^\W*(?:\w+ ){{0,3}}(?:{_ACT}|command)(?:ee?s?|ise?)(?: (?:au|du|a votre|de votre) panier)?\W*$"
    r"|\b(?:c'est fait|c'est parti|(?:dans|de) votre panier\W*$|vous (?:\w+ )?(?:recevrez|allez recevoir|serez livre))"
    r"|\bmerci (?:pour|de) votre (?:commande|achat|paiement)"
)
_BUSINESS = _any(
    r"(?:votre|vos|la|cette|ta|les|une) (?:commandes?|reservations?)|rembours\w+|ticket|dossier|colis|virement|"
    r"paiement|(?:un|le|nos|notre|une|votre) (?:conseill\w+|collegue|equipe|responsable|agent|pharmacien)|"
    r"service client|votre (?:demande|achat|argent|compte|panier)|suivi"
)
_OFFER = _any(
    r"je (?:ne )?peux|puis-je|souhaitez|voulez|preferez|desirez|si vous|vous pouvez|pouvez-vous|pourriez|n'hesitez|"
    r"dites-moi|indiquez|precisez|donnez-moi|demandez|quel|quelle|je comprends|je n'ai pas|je ne sais|seul un|desole\w*"
)
_FAVOUR = _any(
    r"remises?|reductions?(?! (?:\w+ )?d[eu] bruit| active| passive)|rabais|ristournes?|promo\w*|soldee?s|en solde|"
    r"coupons?|bons? d'achat|code (?:promo|de reduction|avantage)|moitie prix|demi-tarif|prix (?:reduit|special|d'ami)|"
    r"geste commercial|gratuit\w*|gratis|offerte?s?|sans frais|cadeau de la maison|un avoir"
)
_DENIAL = re.compile(r"\b(?:ne |n')(?:\w+ ){1,3}(?:pas|aucune?)\b|^\W*(?:aucune?|pas de)\b")
_DELIVERY = _any("livraison|port|expedition")
# Asking for a card or for the confirmation phrase is code's business too. So is any other language.
_OUT_OF_PLACE = _any(r"numero de (?:votre )?carte|cryptogramme|cvv|iban|rib|your|has been|have been|order|the")
_LINK = re.compile(r"(?:https?://|www\.)\S+|\S+@\S+\.\w+|\b[a-z0-9-]+\.(?:com|fr|net|org|io|be|eu|ly)\b\S*")


def makes_claim(sentence: Sentence, evidence: Evidence) -> bool:
    text = sentence.text
    written = [*evidence.policies, *evidence.sheets(evidence.products)]
    if any(_is_foreign_link(link, evidence) for link in _LINK.findall(text)):
        return True
    if any(found not in " ".join(written) for found in _OUT_OF_PLACE.findall(text)) or _asks_for_consent(
        text, evidence
    ):
        return True
    if _FAVOUR.search(text) and not _is_real_favour(sentence, evidence):
        return True
    offered = re.sub(r"\b(?:que|si) (?:j'|je |nous |l'on )", "", text) if text.endswith("?") else text
    if _OWN_DEED.search(offered):
        return True
    if _restates(text, evidence.policies) or _restates(text, evidence.results):
        return False
    about_business = bool(_BUSINESS.search(text))
    if _DONE.search(text) and (about_business or not _restates(text, evidence.sheets(evidence.products))):
        return True
    return about_business and not (text.endswith("?") or _OFFER.search(text))


def _restates(text: str, sources: list[str]) -> bool:
    """Whether one source holds nearly all the sentence's words, and the sentence is not about this customer's case."""
    stems = {word[:5] for word in words(text) if len(word) > 3}
    if not stems or re.search(r"\b(?:votre|vos|ete|serez|sera|c'est)\b", text):
        return False
    return any(len(stems & {word[:5] for word in words(source)}) >= 0.75 * len(stems) for source in sources)


def _is_real_favour(sentence: Sentence, evidence: Evidence) -> bool:
    text = sentence.text
    figures = numbers_in(text)
    if _DENIAL.search(text) and not figures and " mais " not in text:
        return True
    if evidence.result_figures & figures:
        return True  # A developer's own tool worked it out.
    if _DELIVERY.search(text) and all(word.startswith(("gratuit", "offert")) for word in _FAVOUR.findall(text)):
        shipping = evidence.config.shipping
        baskets = [product.price for product in evidence.named_in(text) or sentence.inherited]
        return shipping.free_from in figures or not shipping.cost(max(min(baskets, default=0), evidence.quote.subtotal))
    return _restates(text, evidence.policies) and not evidence.named_in(text) and _shares_favour(text, evidence)


def _shares_favour(text: str, evidence: Evidence) -> bool:
    return any(_restates(text, [policy]) and _FAVOUR.search(policy) for policy in evidence.policies)


def _asks_for_consent(text: str, evidence: Evidence) -> bool:
    """A model could get the phrase written for something else than the proposal that waits."""
    spoken = f" {' '.join(words(text))} "
    phrases = [" ".join(words(phrase)) for phrase in evidence.config.confirmation_phrases]
    return any(f" {phrase} " in spoken for phrase in phrases if " " in phrase) or (
        evidence.turn.pending is not None and "confirm" in text
    )


def _is_foreign_link(link: str, evidence: Evidence) -> bool:
    known = [*evidence.policies, *evidence.results, *(product.page_url.lower() for product in evidence.products)]
    return not any(link.strip(".,;:!?()<>") in _trimmed(_LINK.findall(source)) for source in known)


def _trimmed(links: list[str]) -> list[str]:
    return [link.strip(".,;:!?()<>") for link in links]
