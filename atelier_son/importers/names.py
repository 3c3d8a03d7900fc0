"""Reading a colour and a size out of a product's name: "Pull Marin bleu M" is the "Pull Marin", in blue and M."""

import re
from collections.abc import Iterable

from atelier_son.shop.options import COLOUR, COLOURS, LETTER_SIZES, SHADES, SHOE_SIZE, SIZE, TONES
from atelier_son.shop.text import words

_SHOES = re.compile(
    r"\b(?:chaussure|basket|sneaker|botte|bottine|boot|sandale|escarpin|mocassin|ballerine|chausson|pantoufle|derby|"
    r"derbie|richelieu|espadrille|tong|mule|sabot|tennis|running|claquette|charentaise|chaussette|semelle|shoe)s?\b"
)
_CLOTHES = re.compile(
    r"\b(?:vetement|mode|pret a porter|lingerie|layette|femme|homme|fille|garcon|body|bodie|pyjama|grenouillere|bonnet|"
    r"gigoteuse|barboteuse|dors.bien|robe|jupe|pantalon|jean|chino|short|bermuda|legging|salopette|combinaison|shirt|"
    r"tshirt|chemise|chemisier|blouse|polo|pull|sweat|gilet|cardigan|mariniere|veste|blouson|manteau|parka|doudoune|"
    r"cire|impermeable|costume|ensemble|maillot|slip|boxer|culotte|soutien|gant|ceinture|chapeau|casquette|bague|top|"
    r"debardeur|tunique|peignoir|jogging|echarpe|collant|brassiere|bustier|nuisette|shorty|string|tanga|calecon|kimono|"
    r"justaucorps|cuissard|moufle|beret|anorak|caban|trench|blazer|clothing|dress|hoodie|jacket|pant|trouser)[sx]?\b"
)
# A red wine is not a colour of wine.
_FOODS = re.compile(
    r"(?:the|vin|chocolat|tablette|riz|poivre|poivron|haricot|lentille|raisin|sucre|argile|biere|rhum|cafe|olive|oignon|"
    r"fruit|boudin|fromage|pain|curry|quinoa|confiture|jus|sirop|yaourt|tisane|infusion|miel|chou|radi|citron|pomme|"
    r"tomate|pesto|sauce|vinaigre|savon|huile|sel|jambon|tapenade|nougat|cidre|porto|muscat|ail|asperge|farine)[sx]?\b"
)
_LETTERS = "|".join(sorted(LETTER_SIZES, key=len, reverse=True))
_LETTER_SIZE = rf"(?:{_LETTERS})(?:[/-](?:{_LETTERS}))?"
_NUMBER = r"\d{1,3}(?:[.,]5)?(?: ?[/-] ?\d{1,3})?"
_AGE = rf"{_NUMBER} ?(?:mois|ans?)|naissance"
_END = r"(?=[\s)\]]*$)"
_NAMED_SIZE = re.compile(
    rf"\b(?:(taille|size|pointure) ?:? ?|t\.? ?(?=\d)|t\. ?)({_AGE}|{_NUMBER}[a-h]?|{_LETTER_SIZE}|unique)(?![\w'’])"
)
# Set apart at the end of a name, any word is a size: "Licol, taille poney". In "Jean taille haute", it is not.
_WORDED_SIZE = re.compile(rf"(?:(?<=[,(] )|(?<=\()|(?<= - ))(taille) (?!haute|basse|elasti)([a-z]+){_END}")
# After a number, M and L are metres and litres.
_LAST_LETTERS = re.compile(rf"(?<![\w'’.])(?!(?<=\d )[ml]\b)({_LETTER_SIZE}){_END}")
_LAST_NUMBER = re.compile(
    r"(?<![\w.°])(?<!\d,)(?<! de )(?<! x )"
    rf"({_AGE}|(?:1[6-9]|[2-6]\d)(?:[.,]5)?(?:[/-]\d\d)?|(?:[7-9]|1[01])[05][a-h]){_END}"
)
_LAST_NUMBERED = re.compile(rf"\bn ?[°º] ?\d+(?:[.,]5)?{_END}")
_FIGURE = r"\d+(?:[.,]\d+)?"
_BY = rf" ?[x×] ?{_FIGURE}"
_LAST_MEASURE = re.compile(
    rf"(?<![\w.,])(?<! de ){_FIGURE}"
    rf"(?:(?:{_BY})* ?(?:kg|g|ml|cl|l|litres?|kilos?)|(?P<size>(?:{_BY})* ?(?:cm|mm|oz|pouces)|(?:{_BY})+)){_END}"
)
FORMAT = "format"
"""The option that a weight or a volume is."""
_LONGEST_COLOUR = 2
_WORD = re.compile(r"[a-z]+")
_COLOUR_WORDS = {*COLOURS, *SHADES, *TONES}
_NOT_BEFORE_COLOUR = re.compile(r"(?:\b(?:de|du|a|au|aux|la|le) |['’])$")
_SET_APART = re.compile(r"(?:[-–—,/(|:]|couleur|coloris)\s*$")
_COLOUR_LABEL = re.compile(r"\b(?:couleur|coloris|colou?r) ?:? ?$")
_JOINED = re.compile(r" et | ?[/&] ?|-")
_LEFT_OVER = re.compile(r"[(\[][\s,/;|–—-]*[)\]]|(?:\s*[,/;|:–—]|\s+-)+(?=\s*(?:[,/;|)–—]|- |$))|(?<=\()[\s,/;|–—-]+")
_SAME_LENGTH_FOLD = str.maketrans("àâäçéèêëîïôöùûü", "aaaceeeeiioouuu")


def split_name(
    name: str, category: str, known: Iterable[tuple[str, str]] = (), *, has_colours: bool = False
) -> tuple[str, dict[str, str]]:
    """What is left of `name` without its options, and those options. `known` are the ones that columns gave.

    "Cognac" or "sauge" is a colour on clothes, beside a size, or on a product that `has_colours`.
    """
    options = dict(known)
    rest = _Name(name)
    for value in options.values():
        rest.remove(value)
    context = f"{rest.folded} {_fold(category)}"
    is_shoe = bool(_SHOES.search(context))
    is_worn = is_shoe or bool(_CLOTHES.search(context))
    has_size = SIZE in options or SHOE_SIZE in options
    named_size = {} if has_size else _cut_named_size(rest, is_shoe=is_shoe)
    has_size = has_size or bool(named_size)
    if COLOUR not in options and (is_worn or not _FOODS.match(rest.folded)):
        shades_too = is_worn or has_colours or has_size or bool(_LAST_LETTERS.search(rest.folded, 1))
        if colour := _cut_colour(rest, shades_too=shades_too):
            options[COLOUR] = colour
    if has_size:
        return rest.written, options | named_size
    # A bare number or an age is only a size on something worn: not in "Crème SPF 30", nor in "Comté 18 mois".
    options |= _cut_last_size(rest, is_shoe=is_shoe, numbers_too=is_worn or COLOUR in options)
    return rest.written, options


def with_shade(name: str, colour: str, rest: str) -> str:
    """The whole colour of `name`, if the `rest` of it can be one ("lin") or end one ("bleu", then "paon")."""
    shade = rest.strip(" ,()-")
    whole = f"{colour} {shade}".strip()
    is_plain = shade.replace(" ", "").isalpha() and (shade.islower() or name.isupper())
    return whole if is_plain and len(whole.split()) <= _LONGEST_COLOUR and whole in name else ""


def shared_start(names: list[str]) -> str:
    """The words that all of `names` begin with."""
    shared = []
    for column in zip(*map(str.split, names), strict=False):
        if len({tuple(words(word)) for word in column}) > 1:
            break
        shared.append(column[0])
    return " ".join(shared).rstrip(" ,/:|(–—-")


class _Name:
    """A name and its folded copy, which have the same length, so that what is found in one is cut from both."""

    def __init__(self, written: str) -> None:
        self.written, self.folded = written, _fold(written)

    def cut(self, whole: tuple[int, int], value: tuple[int, int]) -> str:
        kept = self.written[slice(*value)]
        left = _LEFT_OVER.sub("", f"{self.written[: whole[0]]} {self.written[whole[1] :]}".rstrip())
        self.written = " ".join(left.split()).replace(" )", ")").replace(" ,", ",")
        self.folded = _fold(self.written)
        return kept

    def remove(self, value: str) -> None:
        if (wanted := _fold(value)) in self.folded:
            labelled = rf"(?:\b(?:taille|size|pointure|couleur|coloris) ?:? ?)?(?<![\w'’]){re.escape(wanted)}(?![\w'’])"
            if found := [match for match in re.finditer(labelled, self.folded) if match.start()]:
                self.cut(found[-1].span(), found[-1].span())


def _cut_named_size(name: _Name, *, is_shoe: bool) -> dict[str, str]:
    """One that says that it is a size: "taille M", "T38", "pointure 42"."""
    named = _NAMED_SIZE.search(name.folded, 1) or _WORDED_SIZE.search(name.folded)
    return _as_size(name.cut(named.span(), named.span(2)), is_shoe=is_shoe or named[1] == SHOE_SIZE) if named else {}


def _cut_last_size(name: _Name, *, is_shoe: bool, numbers_too: bool) -> dict[str, str]:
    """One that ends the name: "500 g", "n° 4", "XL", "38"."""
    if measure := _LAST_MEASURE.search(name.folded, 1):
        return {SIZE if measure["size"] else FORMAT: name.cut(measure.span(), measure.span())}
    if numbered := _LAST_NUMBERED.search(name.folded, 1):
        return {"numéro": name.cut(numbered.span(), numbered.span())}
    last = _LAST_LETTERS.search(name.folded, 1) or (numbers_too and _LAST_NUMBER.search(name.folded, 1))
    return _as_size(name.cut(last.span(), last.span()), is_shoe=is_shoe) if last else {}


def _as_size(size: str, *, is_shoe: bool) -> dict[str, str]:
    return {SHOE_SIZE if is_shoe and size[0].isdigit() and not size[-1].isalpha() else SIZE: size}


def _cut_colour(name: _Name, *, shades_too: bool) -> str:
    """Cuts the last colour out, with its tone or its companion: "bleu marine", "noir et blanc"."""
    start = end = 0
    for word in _WORD.finditer(name.folded):
        if word[0] not in _COLOUR_WORDS or not word.start():
            continue
        before, gap = name.folded[: word.start()], name.folded[end : word.start()]
        is_tone = gap == " " and (word[0] not in COLOURS or word[0] in {"marine", "anthracite", "kaki", "bordeaux"})
        if end and (is_tone or _JOINED.fullmatch(gap)):
            end = word.end()
        elif _NOT_BEFORE_COLOUR.search(before) or word[0] in TONES:
            continue
        # With a capital, "Corail" or "Jade" is more often the name of a model.
        elif word[0] in COLOURS or (
            shades_too and (not name.written[slice(*word.span())].istitle() or _SET_APART.search(before))
        ):
            start, end = word.span()
    if not end:
        return ""
    label = _COLOUR_LABEL.search(name.folded, 0, start)
    return name.cut((label.start() if label else start, end), (start, end))


def _fold(text: str) -> str:
    return text.replace("İ", "i").lower().translate(_SAME_LENGTH_FOLD)
