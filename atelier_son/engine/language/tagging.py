"""Finding the words that name this shop's products and options.

A catalogue may use any word, "panier" and "livraison" included, so a word that customers use anyway counts only where
a name is expected.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from atelier_son.engine.language.classifier import is_common, is_known
from atelier_son.engine.language.clauses import VERBS
from atelier_son.engine.language.lexicon import cues_in, is_wording, word_class
from atelier_son.engine.language.numbers import as_in_labels, with_roles_settled
from atelier_son.engine.language.tokens import Role, Token, token_at
from atelier_son.store.search import Finder
from atelier_son.store.search.french import is_colour, is_empty, split, stem, stem_list, word_list
from atelier_son.store.search.index import KIND, NAME, OPTION, TEXT
from atelier_son.store.search.terms import Term, phrase_length

_ARTICLES = ("le", "la", "les", "l'", "un", "une", "des")
_MOST_TRAIT_WORDS = 4
SMALLEST_SIZE = 16
"""Below this, the number in "mettez-en 3" is a quantity even in a shop that has such a size."""


def tag(tokens: Sequence[Token], finder: Finder, proper_names: Collection[str] = ()) -> list[Token]:
    """`tokens`, each product's name and each option made one token."""
    tokens = as_in_labels(tokens, finder)
    tagger, tagged, start = _Tagger(tokens, finder, proper_names), list[Token](), 0
    while start < len(tokens):
        previous = token_at(tagged, len(tagged) - 1)
        if (end := tagger.name_end(start, previous)) > start:
            role = Role.PRODUCT
        elif (end := tagger.option_end(start, previous)) > start:
            role = Role.OPTION
        else:
            tagged.append(tokens[start])
            start += 1
            continue
        tagged.append(Token(" ".join(token.text for token in tokens[start:end]), role))
        start = end
    return with_roles_settled(tagged)


@dataclass
class _Tagger:
    tokens: Sequence[Token]
    finder: Finder
    proper_names: Collection[str]

    def name_end(self, start: int, previous: Token) -> int:
        if self._opens_with_number(start, previous) and (end := self.name_end(start + 1, previous)) > start + 1:
            return end if self._is_one_name(start, end) else start
        term, first_end = self._term_at(start)
        if not self._may_open_name(start, term, previous):
            return start
        word, end = self._at(start).text, first_end
        while (further := self._continued(start, end)) > end:
            end = further
        measures = stem(word) in stem_list("packaging") or word in word_class("counter")
        if measures and (not self._is_one_name(start, end) if end > first_end else term.field != KIND):
            return start  # "Deux boîtes de thé" is tea, even where boxes are sold.
        article = self._at(start - 2) if previous.text in word_class("before_noun") else previous
        is_designated = article.role is Role.NUMBER or article.text in word_class("definite")
        if term.field == KIND and is_designated and not is_wording(word):
            end = self._with_traits(start, end)
        if end > first_end and (not is_wording(word) or self._is_one_name(start, end)):
            return end
        return first_end if self._is_name_alone(word, term, previous) else start

    def _may_open_name(self, start: int, term: Term, previous: Token) -> bool:
        word = self._at(start).text
        if term.field not in (KIND, NAME) or self._is_verb(start) or word in word_class("possessive"):
            return False
        is_comparison = previous.text in ("plus", "moins") and word in word_class("quality")
        is_letter = len(word) == 1 and not self._opens_model(start)
        return not (is_comparison or is_letter or self._is_option(start, term, previous))

    def _is_name_alone(self, word: str, term: Term, previous: Token) -> bool:
        """The more ordinary the word, the more its place must call for a name."""
        is_kind, is_proper = term.field == KIND, word in self.proper_names
        is_counted = previous.role is Role.NUMBER or previous.text in word_class("indefinite")
        is_expected = is_proper or is_counted or previous.text in word_class("definite") or previous.role is Role.RANK
        if word in word_class("shop"):
            return is_counted and is_kind
        if not is_wording(word):
            return is_kind or is_expected or not previous.text or previous.role is Role.PAUSE or not is_common(word)
        if is_kind:
            return is_expected or previous.text in ("quel", "quelle", "quels", "quelles")
        families = {cue.name for cue in cues_in([word])}
        is_noun = not families or (is_counted and families.issubset(VERBS))  # "Une glisse" is no verb.
        return is_proper or (is_expected and is_noun and word not in word_list("small_talk"))

    def option_end(self, start: int, previous: Token) -> int:
        token, following = self._at(start), self._at(start + 1)
        if token.role in (Role.NUMBER, Role.ORDER):
            return start + self._measure_length(start, previous)
        if token.role is not Role.WORD or is_empty(token.text):
            return start
        term, end = self._term_at(start)
        announced = previous.text in word_class("before_option") or previous.role in (Role.PRODUCT, Role.OPTION)
        if is_colour(token.text) or token.text in word_class("size"):
            return start + 1
        is_option = term.field == OPTION or (term.field in (KIND, NAME) and self._is_option(start, term, previous))
        if not is_option or token.text in word_class("shop") or stem(token.text) in stem_list("units"):
            return start
        expected = announced or (previous.text in word_class("definite") and following.role is not Role.PRODUCT)
        return end if expected or not previous.text or not (is_common(token.text) or is_wording(token.text)) else start

    def _is_verb(self, start: int) -> bool:
        """ "Il supporte la pluie ?" and "je ne le supporte pas" name no support."""
        before = [self._at(start - 1).text, self._at(start - 2).text]
        has_subject = before[0] in ("il", "elle", "je") and before[1] not in ("t", "est")
        is_denied = "ne" in before and self._at(start + 1).text in ("pas", "plus")
        return self._at(start).text.endswith("e") and (has_subject or is_denied)

    def _opens_model(self, start: int) -> bool:
        """The V of "V33" does. The T of "T38" and the X of "x2" do not."""
        is_letter = self._at(start).text not in word_class("size") | word_class("size_name") | word_class("counter")
        return is_letter and self._at(start + 1).role is Role.NUMBER and self._is_one_name(start, start + 2)

    def _is_option(self, start: int, term: Term, previous: Token) -> bool:
        """A word of some product's name may be another's colour or size: "taille poney"."""
        if not is_colour(term.text):
            return previous.text in word_class("size_name") and self.finder.is_option([term])
        if previous.role in (Role.PRODUCT, Role.OPTION) or previous.text in word_class("before_option"):
            return True
        if term.field == NAME and not self.finder.is_option([term]) and self._is_model_name(term.text, previous):
            return False
        opens_name = self._at(start + 1).text == "de" and self._is_one_name(start, start + 3)  # "Blanc de Blancs".
        return term.field != KIND and not (opens_name and self._term_at(start + 2)[0].field == NAME)

    def _is_model_name(self, word: str, previous: Token) -> bool:
        """ "Les Ocre" are shoes of that name, where "les ocres" are those of that colour."""
        return word in self.proper_names and (previous.role is Role.NUMBER or previous.text in _ARTICLES)

    def _opens_with_number(self, start: int, previous: Token) -> bool:
        """After a singular article a number counts nothing: "la 4 fromages" is one pizza."""
        return self._at(start).role is Role.NUMBER and previous.text in ("le", "la", "un", "une", "ce", "cette", "du")

    def _measure_length(self, start: int, previous: Token) -> int:
        """How many tokens make a size or a measure, such as "42" or "500 g". None do when the number counts."""
        number, unit = self._at(start).text, self._at(start + 1).text
        if (
            unit == "x"
            and self._at(start + 2).role is Role.NUMBER
            and min(float(number), float(self._at(start + 2).text)) >= SMALLEST_SIZE
        ):
            return 3 + (self._at(start + 3).text in word_class("measure"))
        if self._at(start + 1).role is Role.NUMBER and self._at(start + 2).text in ("mois", "ans"):
            return 3  # "0-6 mois".
        if unit in ("et", "ou") and self._at(start + 3).text in ("mois", "ans") and previous.text != "de":
            return int(self.finder.is_option([self.finder.vocabulary.term((number,))]))  # "4 et 6 ans".
        listed = self.finder.vocabulary.term((number,)).field in (NAME, OPTION)
        if stem(unit) in stem_list("units"):
            is_size = unit in word_class("size") and self.finder.vocabulary.term((unit,)).field == OPTION
            return 2 if listed or (unit in word_class("measure") and not is_size) else 0
        if self._at(start).role is Role.ORDER:
            return 0
        if previous.text in word_class("size_name"):
            return 1
        if previous.text in ("numero", "n", "le", "la") and self._is_numbered(number):
            return 1
        if float(number) >= SMALLEST_SIZE:
            announced = previous.text in ("en", "de", "du", "les", "le", "la", "un", "une", "par", "pour")
            announced &= previous.text != "de" or self._term_at(start + 1)[0].field != KIND
            return int(listed and (announced or previous.role in (Role.PRODUCT, Role.OPTION)))
        if previous.role is Role.OPTION and unit not in word_class("counter") and not self._term_at(start + 1)[0].field:
            return int(self.finder.is_option([self.finder.vocabulary.term((number,))]))  # "Un sweat noir 12".
        before = self._at(start - 2).text
        is_pronoun = before in ("j'", "m'", "moi", "nous", "vous") or any(cues_in([before]))  # "Mettez-en 9".
        is_pronoun &= self._at(start - 3).text not in ("le", "la", "les")  # "Je les prends en 9".
        return int(listed and (previous.text == "du" or (previous.text == "en" and not is_pronoun)))

    def _is_numbered(self, number: str) -> bool:
        """Where needles come in "n° 4", "la 4" is not the fourth."""
        return self.finder.is_option([self.finder.vocabulary.term((word,)) for word in split(f"n° {number}")])

    def _continued(self, start: int, end: int) -> int:
        """Where the name ends if its next word is taken in."""
        place = end
        while self._at(place).text in word_class("joining") and place < end + 2:
            place += 1
        token = self._at(place)
        if token.role is Role.NUMBER:
            unit = stem(self._at(place + 1).text) in stem_list("units")
            field = "" if unit else self._term_at(place + 1)[0].field
            counts_next = field in (KIND, NAME) and not self._is_one_name(start, place + 2)
            return place + 1 + unit if not counts_next and self._is_one_name(start, place + 1 + unit) else end
        term, further = self._term_at(place)
        is_size = token.text in word_class("size_name") and self._at(further).role is Role.NUMBER
        if term.field not in (KIND, NAME) or (
            is_size and self.finder.is_option([self.finder.vocabulary.term((self._at(further).text,))])
        ):
            return end
        doubtful = is_wording(token.text) or is_colour(token.text) or is_common(token.text) or len(token.text) == 1
        return further if not doubtful or self._is_one_name(start, further) else end

    def _with_traits(self, start: int, end: int) -> int:
        """Takes in what only the description says: "l'enceinte étanche" names a product as well as its name does."""
        for place in range(end, min(end + _MOST_TRAIT_WORDS, len(self.tokens))):
            token = self._at(place)
            if token.text in word_class("joining"):
                continue
            words = [other.text for other in self.tokens[start : place + 1]]
            is_trait = token.role is Role.WORD and len(token.text) > 1 and self._term_at(place)[0].field == TEXT
            if (
                not is_trait
                or token.text in word_list("small_talk")
                or not self.finder.describes(self.finder.vocabulary.terms(words))
            ):
                break
            end = place + 1
        return end

    def _is_one_name(self, start: int, end: int) -> bool:
        words = [token.text for token in self.tokens[start:end] if not is_empty(token.text)]
        return self.finder.is_name([self.finder.vocabulary.term((word,)) for word in words])

    def _term_at(self, start: int) -> tuple[Term, int]:
        """The word or set phrase at `start`, as the catalogue knows it, and where it ends."""
        token = self._at(start)
        if token.role is not Role.WORD or not token.text or is_empty(token.text):
            return Term("", ()), start
        words = [token.text for token in self.tokens[start : start + 3]]
        length = phrase_length(words, 0, self.finder.vocabulary.synonyms)
        term = self.finder.vocabulary.term(tuple(words[:length]))
        if term.mended and (
            is_known(token.text)
            or is_wording(token.text)
            or self._at(start - 1).text in ("s'", "se", "il", "elle", "je")
        ):
            return Term("", ()), start
        return term, start + length

    def _at(self, index: int) -> Token:
        return token_at(self.tokens, index)
