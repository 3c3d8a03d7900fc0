"""The sizes and colours that tell the items of a family apart. Words here are folded: lower case, no accents."""

from atelier_son.shop.text import words

COLOUR, SIZE, SHOE_SIZE = "couleur", "taille", "pointure"

_IRREGULAR = {"blanche": "blanc", "violette": "violet", "rousse": "roux", "grey": "gray"}
_AGREEING = "noir bleu vert gris brun dore argente cuivre ecru transparent"
_INVARIABLE = (
    "blanc rouge jaune rose orange violet mauve marron beige kaki marine bordeaux turquoise fuchsia taupe anthracite "
    "camel ocre pourpre roux grege terracotta multicolore "
    "black white red blue green yellow pink purple brown gray navy gold silver"
)
COLOURS: dict[str, str] = {
    **{colour + ending: colour for colour in _AGREEING.split() for ending in ("", "e", "s", "es")},
    **{colour + ending: colour for colour in _INVARIABLE.split() for ending in ("", "s")},
    **{form + ending: colour for form, colour in _IRREGULAR.items() for ending in ("", "s")},
}
"""Each form of a colour's name, and its plain form: "noires" gives "noir"."""

_SHADES = (
    "abricot amande ambre anis ardoise argent aubergine azur brique bronze canard caramel carmin celadon cerise "
    "champagne chocolat ciel citron cognac corail creme emeraude fauve framboise grenat indigo ivoire jade lavande "
    "lilas menthe miel moutarde naturel noisette nude nuit olive parme peche perle petrole prune rouille sable safran "
    "sapin sauge saumon havane tabac cannelle vanille blush denim lagon acajou mastic tilleul pistache prusse"
)
SHADES = frozenset(_SHADES.split())
"""Colours that are also things, flavours or names of models."""

_TONES = "clair claire fonce foncee pale pastel vif chine poudre fluo casse roi electrique mat delave"
TONES = frozenset(_TONES.split())
"""Words that follow a colour and belong to it."""

LETTER_SIZES = ("xxxs", "xxs", "xs", "s", "m", "l", "xl", "xxl", "xxxl", "2xl", "3xl", "4xl", "5xl", "tu")

_NAMES = {
    **dict.fromkeys(("color", "colour", "couleur", "colori", "coloris", "colors", "colours", "couleurs"), COLOUR),
    **dict.fromkeys(("size", "sizes", "taille", "tailles"), SIZE),
    **dict.fromkeys(("shoe size", "pointure", "pointures"), SHOE_SIZE),
    **{"material": "matière", "pattern": "motif", "scent": "parfum", "flavor": "saveur", "flavour": "saveur"},
    **{"weight": "poids", "length": "longueur", "title": "modèle", "titre": "modèle", "": "modèle"},
}


def option_name(written: str) -> str:
    """What customers call the option that a file names `written`: "Color" and "pa_couleur" give "couleur"."""
    return _NAMES.get(" ".join(words(written.removeprefix("pa_"))), written.lower())
