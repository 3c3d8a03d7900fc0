"""What a description says that a product is not: a pan that "ne va pas sur l'induction" is not found by "induction".

Only some verbs deny a feature. "Ne gratte pas" and "pour ne pas glisser" answer the need that they name.
"""

import re
from typing import NamedTuple

_HINTS = ("pas", " ni ", "non", "jamais", "sauf", "aucun", "incompat", "inadapt", "interdit", "conseill", "viter")
_SENTENCE_END = re.compile(r"[;!?()\n•|]|\.(?!\d)| [-–—] ")
_OWN_VERB = r"(?:convien\w+|est|sont|s[e']|n[e']|va|vont|peu(?:t|vent)|reste|contien\w+|passe|fonctionne|résiste)\b"
_OWN_VERB += r"|\w+e(?:nt)? (?:l'|(?:les?|la|une?|aux?|à|en|sur|dans|avec|votre|vos) )"
_CLAUSE_END = re.compile(rf"(,(?!\d)|:(?= (?:ils?|elles?) )| (?:mais|car|donc|tout en|grâce) | et (?={_OWN_VERB}))")

_NOT = r"(?:pas|jamais)(?! (?:que?|seulement|uniquement|besoin|sans rappeler|chers?|à pas|de vis|"
_NOT += r"une? simple|un gramme|froid|trop|hésit\w+|oubli\w+)\b)"
_FIT = r"(?:compatible|adapté|conçu|prévu|destiné|recommandé|conseillé|garanti|certifié|lavable"
_FIT += r"|utilisable|résistant|étanche)e?s?"
_UNFIT = (
    r"(?:(?:incompatible|inadapté|d[ée]conseill[ée]|interdit)e?s?"
    r"|[àa] [ée]viter(?! (?:l[ea]s? |l'|une? |des |que?\b)))"
)
_VERBS = r"(?:est|sont|convien\w+|garanti\w+|pouvons|doi(?:t|vent)"
_VERBS += r"|(?:va|vont|peu(?:t|vent))(?! pas (?!aller|passer)\w+er\b)"
_VERBS += r"|(?:passe|fonctionne|marche|supporte|résiste|protège|se lave|s'utilise|se met)(?:nt|tent)?)"
_ITEM = r"[\w'-]+(?: de \w+)?"
_PLACE = r"(?:aux? |à l[a']|sur |dans )"
_LISTS = [(re.compile(before), re.compile(after)) for before, after in (
    ("", rf"(?:{_ITEM}, )*(?:(?:{_ITEM} )?ni |{_ITEM} ou {_ITEM}$)"),
    (rf"\b{_PLACE}", _PLACE),
    (r"\bpas d[e']", r"de |d'"),
    (rf"\b{_PLACE}|compatible|sauf", rf"(?:{_ITEM}, )*{_ITEM} et {_ITEM}$"),
    (rf"^(?:{_ITEM}, )*{_ITEM}$", rf"(?:{_ITEM}, )*{_ITEM} et {_ITEM} {_UNFIT}"),
)]  # fmt: skip
"""What stands before and after a comma that only separates the items of a list."""
_DENIES_WHAT_FOLLOWS = re.compile(
    rf"\bn(?:e |'){_VERBS} (?:{_NOT}|ni)\b|(?:^|\bet |: ?|(?<!pas )\bà )(?:ne )?{_NOT}\b|^[ée]viter\b|\bsauf\b"
    rf"|\b(?:{_UNFIT}\b|(?=non {_FIT} )|pas(?= {_FIT}\b))"
)
_DENIES_WHAT_CAME = re.compile(
    rf"(?:\b(?:non|(?:n'est|ne sont) pas) (?!étanche|lavable){_FIT}|\b{_UNFIT}|: ?non)"
    r"(?=$| (?:pour|afin de) \w+(?:er|ir)\b)"
)
_LACKS = re.compile(
    rf"\b(?:ne (?:contien|compren|comporte|possède|dispose)\w+|n'a|n'ont) (?:{_NOT}(?= d[e'])|aucune?|ni) "
    rf"|^(?:{_NOT}(?= d[e'])|aucune?|ni) (?!.*(?:-|\b(?:au|en|sans) ))|\bsans (?=[\w' -]+,.* ni )"
)
_NEXT_ITEM = re.compile(r"(?:^|,? (?:ni|ou|et(?= d[e']))\b|,) ?(?:sans |de |d')?")
_UNDER_AGE = re.compile(r"\d ?(?:ans?|mois)\b")
"""A toy that is not for "les enfants de moins de 3 ans" is still for children: `ages` reads those."""
_FREE_OF = re.compile(r"\bsans (\w+)")


class Claims(NamedTuple):
    affirmed: str
    denied: str = ""


def claims_of(description: str) -> Claims:
    """What a product lacks is affirmed too, in the words of a query: "ne contient pas de lait" is "sans lait"."""
    text = description.lower()
    if not _may_deny(text):
        return Claims(description)
    read: list[Claims] = []
    for sentence in _SENTENCE_END.split(text.replace("’", "'")):
        read += map(_claims, _clauses(sentence)) if _may_deny(sentence) else [Claims(sentence)]
    return Claims(". ".join(said.affirmed for said in read), " ".join(said.denied for said in read).strip())


def _may_deny(text: str) -> bool:
    return any(map(text.__contains__, _HINTS))


def _clauses(sentence: str) -> list[str]:
    """A comma ends a clause, except in a list: "ne va pas au four, au micro-ondes ou au congélateur"."""
    first, *pieces = _CLAUSE_END.split(" ".join(sentence.split()))
    clauses = [first]
    for place in range(1, len(pieces), 2):
        piece, rest = pieces[place].strip(), "".join(pieces[place:]).strip()
        if pieces[place - 1] == "," and any(
            after.match(rest) and before.search(clauses[-1]) for before, after in _LISTS
        ):
            clauses[-1] += f", {piece}"
        else:
            clauses.append(piece)
    return clauses


def _claims(clause: str) -> Claims:
    if found := _DENIES_WHAT_CAME.search(clause):
        return _denying(clause[found.end() :], clause[: found.start()])
    lacks, denies = _LACKS.search(clause), _DENIES_WHAT_FOLLOWS.search(clause)
    if lacks and (not denies or lacks.start() <= denies.start()):
        return Claims(clause[: lacks.start()] + _NEXT_ITEM.sub(" sans ", clause[lacks.end() :]))
    return _denying(clause[: denies.start()], clause[denies.end() :]) if denies else Claims(clause)


def _denying(kept: str, denied: str) -> Claims:
    """What is not "garanti sans gluten" may have gluten, and what is "non lavable" is still found as such."""
    own_words = denied.split()[:2] if denied.startswith("non ") else []
    return Claims(" ".join([kept, *_FREE_OF.findall(denied), *own_words]), "" if _UNDER_AGE.search(denied) else denied)
