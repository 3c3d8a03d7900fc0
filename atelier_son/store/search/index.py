"""The index on disk: one document for each offer, and one for each word that a typo may stand for."""

import hashlib
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import tantivy

from atelier_son.shop.catalogue import Product
from atelier_son.store.products import Products
from atelier_son.store.search.ages import ages_of
from atelier_son.store.search.denials import claims_of
from atelier_son.store.search.french import code, root, roots, sound, stem, stem_list, stems
from atelier_son.store.search.offers import Offer, as_offers, group_of, value_stems

_FORMAT = "9"
"""Change it with the schema or with the way words are cut, so that indexes are built again."""
_WRITER_BYTES = 64_000_000
_INDEXED_DESCRIPTION = 2000
_LEVELS = re.compile(r"[>/|;]")
_SIBLINGS = re.compile(r" et |&|,")
_COMPLEMENT = re.compile(r"(?<=[^\W\d]{3}) (?:à|en|pour|avec) ", re.I)
_NUMBERED = re.compile(r"[nN] ?[°º]")
_COMPOUND = re.compile(r"\w+(?:-\w+)+")
_AGAINST = re.compile(r"anti(?<!\wanti)[- ]?(?!qu)(\w{4,})")
"""What is "antitache" is found by "tache", and by "sans tache"."""
_MOST_AISLES = 12

AISLES = "aisles"
"""The field, and the group, of the one document that lists the main categories."""

HEAD, KIND, NAME, OPTION, TEXT = "head", "kind", "name", "option", "text"
"""Where a word may stand: heading a name, heading a name or category, elsewhere in those, in an option, anywhere."""
LABELS = (KIND, NAME, OPTION)
"""The places that name a product, where the rest only describes it."""
DENIED = "denied"
"""The words of what a description rules out."""


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for field in (HEAD, KIND, NAME, OPTION, TEXT, DENIED, "title", "code", "sound"):
        builder.add_text_field(field, tokenizer_name="whitespace", index_option="basic")
    builder.add_text_field("word", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("group", tokenizer_name="raw", index_option="basic")
    builder.add_bytes_field("skus", stored=True)
    builder.add_text_field(AISLES, stored=True, tokenizer_name="raw", index_option="basic")
    for field in ("offer", "accessory", "price_varies"):
        builder.add_boolean_field(field, indexed=True)
    for field in ("position", "lowest", "highest", "youngest", "oldest"):
        builder.add_integer_field(field, indexed=field == "position", fast=True)
    return builder.build()


SCHEMA = _schema()


def open_index(products: Products, directory: Path) -> tuple[str, tantivy.Searcher]:
    """The catalogue's version and its index, which is built if no process has done so."""
    from filelock import FileLock

    directory.mkdir(parents=True, exist_ok=True)
    with FileLock(directory / "lock"):
        version = products.version()
        path = path_of(directory, version)
        if not path.exists():
            _build(products, directory / "building").rename(path)
        for other in directory.iterdir():
            if other.is_dir() and other != path:
                shutil.rmtree(other, ignore_errors=True)
        index = tantivy.Index.open(str(path))
        index.config_reader(reload_policy="manual")
        return version, index.searcher()


def path_of(directory: Path, version: str) -> Path:
    """Where the index of a version is, once it is whole."""
    return directory / hashlib.sha256(f"{_FORMAT} {version}".encode()).hexdigest()[:16]


def _build(products: Products, path: Path) -> Path:
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir()
    writer = tantivy.Index(SCHEMA, str(path)).writer(_WRITER_BYTES, num_threads=1)
    vocabulary: set[str] = set()
    categories = Counter[str]()
    for position, offer in enumerate(as_offers(products.all())):
        fields = searchable(offer)
        vocabulary.update(fields[NAME], fields[OPTION])
        categories[offer.first.category] += 1
        writer.add_document(_document(offer, position, fields))
    for word in filter(str.isalpha, sorted(vocabulary)):
        writer.add_document(tantivy.Document(word=word, sound=sound(word)))
    writer.add_document(tantivy.Document(group=AISLES, aisles=_aisles(categories)))
    writer.commit()
    writer.wait_merging_threads()
    return path


def _aisles(categories: Counter[str]) -> list[str]:
    """The fullest categories, each by its last level."""
    names = (category.rpartition(">")[2].strip() for category, _ in categories.most_common())
    return list(dict.fromkeys(filter(None, names)))[:_MOST_AISLES]


def searchable(offer: Offer) -> dict[str, set[str]]:
    """The stems under which an offer is found, by field."""
    title = offer.first.family or offer.first.name
    own, head = stems(title), head_of(title)
    kinds, filed_under = _category_words(offer.first.category, head)
    values = [value for listed in offer.options.values() for value in listed]
    # Customers say "aiguilles n° 4" as one name, where a bare 4 would be a quantity.
    numbers = (word for value in values if _NUMBERED.match(value) for word in stems(value)[1:])
    name = {*own, *_compounds(title), *filed_under, *numbers}
    options = {word for value in values for word in value_stems(value)}
    claims = list(map(claims_of, {item.description[:_INDEXED_DESCRIPTION] for item in offer.items}))
    prose = " ".join({said.affirmed for said in claims}.union(item.name for item in offer.items if item.name != title))
    denied = " ".join(said.denied for said in claims if said.denied)
    prose += "".join(f" {word} sans {word}" for word in _AGAINST.findall(f"{title} {prose}".lower()))
    return {
        "title": {title_key(own)},
        HEAD: {head},
        KIND: {head, *kinds},
        NAME: name,
        OPTION: options,
        TEXT: roots(prose).union(map(root, name | options)),
        DENIED: roots(denied) if denied else set(),
    }


def stems_in(offer: Offer, *fields: str) -> set[str]:
    """The stems that the index has for `offer` in any of `fields`."""
    found = searchable(offer)
    return {word for field in fields for word in found[field]}


def kind_of(product: Product) -> str:
    return head_of(product.family or product.name)


@lru_cache(maxsize=256)
def head_of(title: str) -> str:
    """The word that says what a product is: French puts it first, after any "lot de 3" or "petit".

    A "boîte à outils" is a box, though.
    """
    own = _COMPLEMENT.split(title, 1)[0]
    nouns = [word for word in stems(own) if word.isalpha() and len(word) > 1]
    return next((noun for noun in nouns if noun not in stem_list("packaging")), nouns[0] if nouns else "")


@lru_cache(maxsize=4096)
def _category_words(category: str, head: str) -> tuple[set[str], set[str]]:
    """The word that heads each level of a category, and all their words."""
    levels = list(_levels(category, head))
    return set(map(head_of, levels)), {word for level in levels for word in stems(level)}


def _levels(category: str, head: str) -> Iterator[str]:
    """Under "Thés et cafés", a tea is not also a coffee."""
    for level in _LEVELS.split(category):
        siblings = _SIBLINGS.split(level)
        yield from [sibling for sibling in siblings if head_of(sibling) == head] or siblings


def _compounds(title: str) -> Iterable[str]:
    """ "USB-C" is also typed "usbc"."""
    return (stem(code(compound)) for compound in _COMPOUND.findall(title)) if "-" in title else ()


def title_key(words: Iterable[str]) -> str:
    """Equal for a name that is typed in full, in any order."""
    return "+".join(sorted(set(words)))


def group_key(offer: Offer) -> str:
    return "\0".join(group_of(offer.first))


def _document(offer: Offer, position: int, fields: dict[str, set[str]]) -> tantivy.Document:
    document = tantivy.Document()
    for field, words in fields.items():
        document.add_text(field, " ".join(words))
    codes = (known for item in offer.items for known in (item.sku, item.barcode, item.maker_reference) if known)
    document.add_text("code", " ".join(map(code, codes)))
    document.add_text("group", group_key(offer))
    document.add_bytes("skus", "\0".join(item.sku for item in offer.items).encode())
    document.add_boolean("accessory", not fields[KIND].isdisjoint(stem_list("accessories")))
    document.add_boolean("offer", True)
    document.add_boolean("price_varies", offer.price_varies)
    if ages := ages_of(offer.first.description):
        document.add_integer("youngest", ages[0])
    if ages and ages[1] is not None:
        document.add_integer("oldest", ages[1])
    document.add_integer("position", position)
    document.add_integer("lowest", int(offer.price * 100))
    document.add_integer("highest", int(max(item.price for item in offer.items) * 100))
    return document
