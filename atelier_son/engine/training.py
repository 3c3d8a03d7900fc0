"""Trains the models from `phrases/` and `messages/`: `python -m atelier_son.engine.training`. Needs scikit-learn."""

import hashlib
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from atelier_son.engine.language import classifier, drift
from atelier_son.engine.language.intents import ADDITIONS, COURTESIES, IDLE, QUESTIONS, REMOVALS, Intent
from atelier_son.engine.language.lexicon import word_class
from atelier_son.engine.language.linear import FOLDER, SCALE
from atelier_son.engine.language.tokens import Role, read
from atelier_son.store.search.french import data_lines

_SOURCES = Path(__file__).parent
_SMALLEST_WEIGHT = 5
_BEFORE = ("bonjour", "bon", "alors", "ok", "du coup", "ah", "euh", "et", "bah", "oui", "merci", "super", "sinon")
_AFTER = ("svp", "merci", "alors", "du coup", "hein", "svp", "aussi")

_USES = 4
_ASIDE, _COURTESY = 0.3, 4
_BLIND_SPOT = 0.5
"""The share of a phrase's features that one copy of it hides, so that the model leans on no single word."""


class Line(NamedTuple):
    """One line of a file of phrases or of messages."""

    wordings: list[list[str]]
    intent: Intent
    is_phrase: bool


class Example(NamedTuple):
    features: set[str]
    intent: Intent
    weight: float


def fingerprint() -> str:
    """Changes whenever the models must be trained again."""
    sources = sorted(_SOURCES.glob("*/*.txt"))
    sources.remove(_SOURCES / "words" / "subjects.txt")  # Human topics do not go through a model.
    return hashlib.sha256("\n".join(line for path in sources for line in data_lines(path)).encode()).hexdigest()


def lines_of(folder: str) -> Iterator[Line]:
    for path in sorted(_SOURCES.glob(f"{folder}/*.txt")):
        for line in data_lines(path):
            read_out = (read(wording) for wording in wordings(line))
            shapes = [[token.shape for token in tokens] for tokens in read_out if tokens]
            yield Line(shapes, Intent(path.stem), is_phrase=folder == "phrases")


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
    if any(shape in word_class("definite") for shape in shapes) and Role.PRODUCT in shapes:
        article = chance.choice(["le", "la", "les", "l'"])
        following = [*shapes[1:], ""]
        yield [
            article if shape in ("le", "la", "les") and word == Role.PRODUCT else shape
            for shape, word in zip(shapes, following, strict=True)
        ]


def clause_examples(line: Line) -> Iterator[Example]:
    chance = random.Random(repr(line.wordings))
    found = []
    for shapes in line.wordings:
        varied = [classifier.features(variation) for variation in variations(shapes, line.intent, chance)]
        blurred = {feature for feature in sorted(varied[0]) if feature[0] == "@" or chance.random() > _BLIND_SPOT}
        found += [*varied, blurred]
    return (Example(features, line.intent, len(line.wordings) ** 0.75 / len(found)) for features in found)


def message_examples(messages: Sequence[Line], phrases: Sequence[Line]) -> Iterator[Example]:
    """The messages, then each phrase as a message: alone, and after a remark, which must not change its intent."""
    chance = random.Random(0)
    remarks = [shapes for line in phrases if line.intent is Intent.REMARK for shapes in line.wordings[:1]]
    for line in (*messages, *phrases):
        wordings = chance.sample(line.wordings, min(len(line.wordings), _USES))
        intent, weight = drift.broad(line.intent), _share(line) / max(len(wordings), 1) ** 0.5
        for shapes in wordings:
            yield Example(drift.features(shapes), intent, weight)
            if line.is_phrase and line.intent not in IDLE - {Intent.OFF_TOPIC}:
                yield Example(drift.features([*chance.choice(remarks), *shapes]), intent, weight * _ASIDE)


def _share(line: Line) -> float:
    """Courtesies have few lines and few words, and a remark among the phrases is seldom a whole message."""
    if line.intent in COURTESIES:
        return _COURTESY
    return _ASIDE if line.is_phrase and line.intent in (Intent.REMARK, Intent.UNKNOWN) else 1


def train(examples: Sequence[Example], *, regularisation: float, fewest: int) -> str:
    """The text of a model. It leaves out the features of fewer than `fewest` examples."""
    from sklearn.feature_extraction import DictVectorizer  # type: ignore[import-untyped]
    from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

    rows, intents, shares = zip(*examples, strict=True)
    seen = Counter(feature for row in rows for feature in row)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({feature: 1 for feature in row if seen[feature] >= fewest} for row in rows)
    model = LogisticRegression(C=regularisation, fit_intercept=False, max_iter=200)
    model.fit(matrix, [intent.value for intent in intents], sample_weight=shares)
    text = [fingerprint(), " ".join(model.classes_)]
    for feature, weights in zip(vectorizer.feature_names_, (model.coef_.T * SCALE).round(), strict=True):
        if kept := [f"{index}:{weight:.0f}" for index, weight in enumerate(weights) if abs(weight) >= _SMALLEST_WEIGHT]:
            text.append(f"{feature}\t{' '.join(kept)}")
    return "\n".join(text) + "\n"


def word_counts(lines: Iterable[Line]) -> Counter[str]:
    french = (line.wordings for line in lines if line.intent is not Intent.UNKNOWN)
    return Counter(word for wordings in french for word in set().union(*wordings) if word.isalpha())


def main() -> None:
    phrases, messages = list(lines_of("phrases")), list(lines_of("messages"))
    # Messages hold real slips, so a word of theirs counts as French only if several have it.
    words = word_counts(phrases) | Counter(word for word, count in word_counts(messages).items() if count > 2)
    classifier.WORDS.write_text("".join(f"{word}\t{words[word]}\n" for word in sorted(words)), encoding="utf-8")
    clauses = [example for line in phrases for example in clause_examples(line)]
    classifier.MODEL.path.write_text(train(clauses, regularisation=4, fewest=3), encoding="utf-8")
    wholes = list(message_examples(messages, phrases))
    drift.MODEL.path.write_text(train(wholes, regularisation=0.5, fewest=2), encoding="utf-8")
    print(f"Trained on {len(phrases)} phrases and {len(messages)} messages: {FOLDER}")


if __name__ == "__main__":
    main()
