"""Trains the intent model from `phrases/`: `python -m atelier_son.engine.training`. Needs scikit-learn."""

import hashlib
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from atelier_son.engine.language import classifier
from atelier_son.engine.language.intents import ADDITIONS, QUESTIONS, REMOVALS, Intent
from atelier_son.engine.language.lexicon import cue_words
from atelier_son.engine.language.tokens import Role, read
from atelier_son.store.search.french import data_lines

_FOLDER = Path(__file__).parent
_REGULARISATION = 4.0
_SMALLEST_WEIGHT = 5
_BEFORE = ("bonjour", "bon", "alors", "ok", "du coup", "ah", "euh", "et", "bah", "oui", "merci", "super", "sinon")
_AFTER = ("svp", "merci", "alors", "du coup", "hein", "svp", "aussi")

_USES = 4
_BLIND_SPOT = 0.5
"""The share of a phrase's features that one copy of it hides, so that the model leans on no single word."""


class Line(NamedTuple):
    """One line of a file of phrases."""

    wordings: list[list[str]]
    intent: Intent


def fingerprint() -> str:
    """Changes whenever the model must be trained again."""
    sources = sorted([*_FOLDER.glob("phrases/*.txt"), *_FOLDER.glob("words/*.txt")])
    sources.remove(_FOLDER / "words" / "subjects.txt")  # Human topics do not go through the model.
    return hashlib.sha256("\n".join(line for path in sources for line in data_lines(path)).encode()).hexdigest()


def phrases() -> Iterator[Line]:
    for path in sorted(_FOLDER.glob("phrases/*.txt")):
        for line in data_lines(path):
            read_out = (read(wording) for wording in wordings(line))
            yield Line([[token.shape for token in tokens] for tokens in read_out if tokens], Intent(path.stem))


def wordings(line: str) -> list[str]:
    """What a line stands for: "(mets/ajoute) un {produit}" is two phrases. Each choice is used a few times."""
    chance = random.Random(line)
    parts = [part.split("/") if index % 2 else [part] for index, part in enumerate(re.split(r"[()]", line))]
    count = _USES * max(map(len, parts))
    columns = [chance.sample((choices * count)[:count], count) for choices in parts]
    return list(dict.fromkeys(map("".join, zip(*columns, strict=True))))


def variations(shapes: list[str], intent: Intent, chance: random.Random) -> Iterator[list[str]]:
    """The phrase, then as it might also be typed: no question mark, courtesies, other products and options."""
    yield shapes
    if shapes[-1] == Role.ASK and len(shapes) > 2:
        yield shapes[:-1]
    if Role.PRODUCT in shapes:
        names: list[list[str]] = [
            [Role.PRODUCT, Role.OPTION],
            [Role.PRODUCT, "en", Role.OPTION],
            [Role.PRODUCT, "taille", Role.OPTION],
        ]
        if intent in QUESTIONS | ADDITIONS | REMOVALS:
            names += [["inconnu"], [Role.PRODUCT, "inconnu"]]  # What this shop does not sell is not masked.
        name = chance.choice(names)
        yield [str(word) for shape in shapes for word in (name if shape == Role.PRODUCT else [shape])]
    if len(shapes) > 2:
        body, mark = (shapes[:-1], shapes[-1:]) if shapes[-1] == Role.ASK else (shapes, [])
        before, after = chance.choice(_BEFORE).split(), chance.choice(_AFTER).split()
        yield chance.choice([[*before, *shapes], [*body, *after, *mark]])
    if any(shape in cue_words("definite") for shape in shapes) and Role.PRODUCT in shapes:
        article = chance.choice(["le", "la", "les", "l'"])
        following = [*shapes[1:], ""]
        yield [
            article if shape in ("le", "la", "les") and word == Role.PRODUCT else shape
            for shape, word in zip(shapes, following, strict=True)
        ]


def examples(line: Line) -> list[set[str]]:
    chance = random.Random(repr(line.wordings))
    found = []
    for shapes in line.wordings:
        varied = [classifier.features(variation) for variation in variations(shapes, line.intent, chance)]
        blurred = {feature for feature in sorted(varied[0]) if feature[0] == "@" or chance.random() > _BLIND_SPOT}
        found += [*varied, blurred]
    return found


def train(lines: Sequence[Line]) -> str:
    """The text of the model: a line for each feature, with its weight for each intent that it bears on."""
    from sklearn.feature_extraction import DictVectorizer  # type: ignore[import-untyped]
    from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

    rows, labels, shares = [], [], []
    for line in lines:
        found = examples(line)
        rows += found
        labels += [line.intent.value] * len(found)
        shares += [len(line.wordings) ** 0.75 / len(found) for _ in found]
    seen = Counter(feature for row in rows for feature in row)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({feature: 1 for feature in row if seen[feature] > 2} for row in rows)
    model = LogisticRegression(C=_REGULARISATION, fit_intercept=False, max_iter=200)
    model.fit(matrix, labels, sample_weight=shares)
    text = [fingerprint(), " ".join(model.classes_)]
    for feature, weights in zip(vectorizer.feature_names_, (model.coef_.T * classifier.SCALE).round(), strict=True):
        if kept := [f"{index}:{weight:.0f}" for index, weight in enumerate(weights) if abs(weight) >= _SMALLEST_WEIGHT]:
            text.append(f"{feature}\t{' '.join(kept)}")
    return "\n".join(text) + "\n"


def main() -> None:
    lines = list(phrases())
    french = (line.wordings for line in lines if line.intent is not Intent.UNKNOWN)
    words = Counter(word for phrases in french for word in set().union(*phrases) if word.isalpha())
    classifier.WORDS.write_text("".join(f"{word}\t{words[word]}\n" for word in sorted(words)), encoding="utf-8")
    classifier.MODEL.write_text(train(lines), encoding="utf-8")
    print(f"Trained on {sum(len(line.wordings) for line in lines)} phrases from {len(lines)} lines: {classifier.MODEL}")


if __name__ == "__main__":
    main()
