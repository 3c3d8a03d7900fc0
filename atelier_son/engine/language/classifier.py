"""Which intent a clause has, from its wording and its grammar."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.lexicon import cues_in, is_wording
from atelier_son.engine.language.linear import BIAS, FOLDER, LinearModel
from atelier_son.store.search.french import is_empty, is_number, stem

MODEL = LinearModel("clauses")
WORDS = FOLDER / "words.tsv"

_PREFIX = 5
_NEGATION_REACH = 3
_COMMON = 9


def features(shapes: Sequence[str]) -> set[str]:
    """What the model looks at: words, pairs of words, and the cues that stand for whole families of words."""
    words = [shape for shape in shapes if shape not in ",."]
    stems = ["^", *(stem(word) if not is_number(word) else "0" for word in words), "$"]
    full = [word[:_PREFIX] for word in words if not is_empty(word)]
    return {
        BIAS,
        f"length={min(len(words), 12) // 2}",
        *(f"w={word}" for word in words),
        *(f"p={prefix}" for prefix in full),
        *(f"{first} {second}" for first, second in pairwise(stems)),
        *(" ".join(stems[index : index + 3]) for index in range(len(stems) - 2)),
        *(f"{first}+{second}" for index, first in enumerate(full) for second in full[index + 1 : index + 4]),
        *_cue_features(words),
    }


def _cue_features(words: Sequence[str]) -> Iterator[str]:
    cues = cues_in(words)
    negations = [cue.start for cue in cues if cue.name == "negation"]
    names = {cue.name for cue in cues} | {word for word in words if word[0] in "{?"}
    strangers = [word[0] not in "{?" and not is_wording(word) for word in words]
    names.add(f"strangers={min(sum(strangers), 3)}")
    families = {
        cue.start: cue.name for cue in reversed(cues) if cue.end == cue.start + 1 and not is_empty(words[cue.start])
    }
    outline = ["^", *("_" if strangers[index] else families.get(index, word) for index, word in enumerate(words)), "$"]
    yield from ("~" + " ".join(outline[index : index + 3]) for index in range(len(outline) - 2))
    yield from (f"@{first}&{second}" for first in names for second in names if first <= second)
    for cue in cues:
        yield f"@{cue.name} {words[cue.end] if cue.end < len(words) else '$'}"
        yield f"{words[cue.start - 1] if cue.start else '^'} @{cue.name}"
        if any(0 < abs(place - cue.start) <= _NEGATION_REACH for place in negations):
            yield f"@not {cue.name}"


def classify(shapes: Sequence[str]) -> dict[Intent, float]:
    """The probability of each intent."""
    return MODEL.odds(features(shapes))


def is_known(word: str) -> bool:
    """Whether `word` is in the phrases, and so is French rather than a slip."""
    return word in known_words()


def is_common(word: str) -> bool:
    """Whether customers use `word` whatever the shop sells."""
    return known_words().get(word, 0) >= _COMMON


@cache
def known_words() -> dict[str, int]:
    lines = (line.partition("\t") for line in WORDS.read_text(encoding="utf-8").splitlines())
    return {word: int(count) for word, _, count in lines}
