"""What the words of a query mean in one catalogue. The index is asked word by word: nothing is loaded."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from tantivy import Query, Searcher

from atelier_son.store.search.french import (
    WITHOUT,
    Phrase,
    closest,
    code,
    root,
    sound,
    stem,
    stem_list,
    stems,
    tokens,
    word_list,
)
from atelier_son.store.search.index import KIND, LABELS, NAME, SCHEMA, TEXT
from atelier_son.store.search.queries import all_of, any_of, anywhere, exists, has, in_field
from atelier_son.store.search.terms import Term, Wording, key_of, wordings
from atelier_son.store.search.thesaurus import Thesaurus, everyday_synonyms, need_of

_SHORTEST_TYPO = 4
_MOST_GUESSES = 40
_LONG_WORD = 7
"""A word of this length is seldom one letter away from another word."""


class Vocabulary:
    def __init__(self, searcher: Searcher, synonyms: Thesaurus) -> None:
        self._searcher = searcher
        self._exists = partial(exists, searcher)
        self.synonyms = synonyms
        self.term = lru_cache(maxsize=4096)(self._term)

    def terms(self, words: Sequence[str], *, small_talk: bool = False) -> list[Term]:
        """The terms of a query. Unless `small_talk`, it is left out, save where it is a kind of product."""
        found = map(self._placed, wordings(words, self.synonyms))
        return [term for term in found if small_talk or not _is_small_talk(term)]

    def opposite(self, term: Term) -> Term:
        """ "Sans gluten" for "gluten", and the other way round."""
        word = term.text
        return self.term((word.removeprefix(WITHOUT) if word.startswith(WITHOUT) else WITHOUT + word,))

    def knows(self, word: str) -> bool:
        """Whether some product has `word`, as it is spelled."""
        term = self.term((word,))
        return bool(term.field or term.hints) and not term.guessed

    def sells(self, word: str) -> bool:
        """Whether `word`, as it is spelled, says what some product is."""
        return self._searcher.doc_freq(KIND, stem(word)) > 0

    def is_code(self, text: str) -> bool:
        return self._searcher.doc_freq("code", code(text)) > 0

    def is_feature(self, reference: str, text: str) -> bool:
        """Whether `reference` describes another kind that `text` names: "ampoule E27" is not the socket E27."""
        others = [word for word in tokens(text) if word not in tokens(reference)]
        kinds = [in_field(KIND, term.spellings) for term in self.terms(others) if term.field == KIND]
        if not kinds or self._exists(all_of([any_of(kinds), has("code", code(reference))])):
            return False
        return self._exists(all_of([any_of(kinds), in_field(TEXT, [stems(reference)])]))

    def _placed(self, wording: Wording) -> Term:
        """A need is not turned around: "pour ne pas glisser" asks for what "glisser" does."""
        term = self.term(wording.words)
        if not wording.context and not wording.unwanted:
            return term
        if wording.unwanted and term.is_need and term.field not in LABELS:
            free = self.opposite(term)  # Unless a product says "sans perçage".
            return free if free.field else term
        return replace(term, context=wording.context, unwanted=wording.unwanted)

    def _term(self, words: Phrase) -> Term:
        own = key_of(words) or words
        common, need = everyday_synonyms().get(own, ()), need_of(own)
        term = Term(" ".join(words), (own, *self.synonyms.get(own, ())), (*common, *need.firm, *need.faint), need.faint)
        if field := self._label_field(term.spellings):
            return replace(term, field=field, trait=field != KIND and bool(need) and self._is_also_described(own))
        if term.text in word_list("small_talk"):
            return term
        if field := self._label_field(common):
            return replace(term, spellings=(*term.spellings, *common), field=field)
        if self._exists(anywhere(term)):
            return replace(term, field=TEXT)
        is_french = term.hints or own[0] in stem_list("nouns") or own[0] in stem_list("small_talk")
        return term if is_french or len(words) > 1 else self._mended(term, own[0])

    def _mended(self, term: Term, typed: str) -> Term:
        """The term for the catalogue's word that `typed` is a slip for, if there is one."""
        if len(term.text) < _SHORTEST_TYPO or not typed.isalpha() or typed.startswith(WITHOUT):
            return term
        alike = self._words(has("sound", sound(typed)))
        distance = 2 if len(typed) > _LONG_WORD else 1
        near = self._words(Query.fuzzy_term_query(SCHEMA, "word", typed, distance))
        candidates = alike or [
            word for word in near if word[0] == typed[0] and len(word) >= min(len(typed), _SHORTEST_TYPO)
        ]
        if not (meant := closest(typed, sorted(candidates), within=len(typed))):
            return self._guessed(term, typed)
        evident = bool(alike) or sorted(meant) == sorted(typed) or len(term.text) >= _LONG_WORD
        return Term(term.text, ((meant,),), field=self._label_field([(meant,)]), mended=True, guessed=not evident)

    def _guessed(self, term: Term, typed: str) -> Term:
        """A long word may be a name cut short ("gewurtz"), or a slip for a word that only descriptions have."""
        if len(root(typed)) < _LONG_WORD - 1:
            return term
        if longer := self._starting(NAME, typed):
            return Term(term.text, ((longer[0],),), field=self._label_field([longer[:1]]), mended=True, guessed=True)
        described = [word for word in self._starting(TEXT, typed[:3]) if root(word) == word]
        alike = (word for word in described if sound(word) == sound(root(typed)))
        if meant := closest(root(typed), described, within=1) or next(alike, None):
            return Term(term.text, ((meant,),), field=TEXT, mended=True, guessed=True)
        return term

    def _starting(self, field: str, prefix: str) -> Phrase:
        """The commonest first."""
        return tuple(word for word, _ in self._searcher.terms_with_prefix(field, prefix, limit=_MOST_GUESSES))

    def _words(self, query: Query) -> list[str]:
        hits = self._searcher.search(query, limit=8, count=False).hits
        return [str(self._searcher.doc(address).get_first("word")) for _, address in hits]

    def _is_also_described(self, phrase: Phrase) -> bool:
        return self._exists(all_of([in_field(TEXT, [phrase])], but=[in_field(NAME, [phrase])]))

    def _label_field(self, phrases: Iterable[Phrase]) -> str:
        phrases = tuple(phrases)
        return next((field for field in LABELS if phrases and self._exists(in_field(field, phrases))), "")


def _is_small_talk(term: Term) -> bool:
    return term.text in word_list("small_talk") and term.field != KIND and not term.is_audience
