import subprocess
import sys

import pytest

from atelier_son.engine import training
from atelier_son.engine.language import classifier, drift
from atelier_son.engine.language.intents import Intent
from atelier_son.engine.language.lexicon import cue_families, cues_in, evidence
from atelier_son.engine.language.tokens import read
from atelier_son.store.search.french import data_table
from tests.support.commands import ROOT

ENGINE = ROOT / "atelier_son" / "engine"


@pytest.mark.parametrize("model", [classifier.MODEL, drift.MODEL], ids=["clauses", "messages"])
def test_the_shipped_models_were_trained_on_the_shipped_phrases(model):
    trained_on = model.path.read_text("utf-8").partition("\n")[0]

    assert trained_on == training.fingerprint(), "run: python -m atelier_son.engine.training"


@pytest.mark.parametrize("model", [classifier.MODEL, drift.MODEL], ids=["clauses", "messages"])
def test_a_models_lines_are_sorted_for_bisection(model):
    _, _, *lines = model.path.read_text("utf-8").splitlines()

    assert lines == sorted(lines)


def test_every_intent_but_the_fragment_has_phrases():
    taught = {path.stem for path in (ENGINE / "phrases").glob("*.txt")}

    assert taught == set(Intent) - {Intent.FRAGMENT}


def test_a_line_with_choices_teaches_each_of_them():
    wordings = training.wordings("(mets/ajoute) un {produit}(/ svp)")

    assert {wording.split()[0] for wording in wordings} == {"mets", "ajoute"}
    assert {wording.endswith("svp") for wording in wordings} == {True, False}


def test_evidence_names_only_cues_that_exist():
    named = {cue for wanted, barred in evidence().values() for cue in wanted | barred if cue[0] not in "{?"}

    assert named - cue_families() == {"denied_verb", "product_alone", "other_words"}


def test_each_cue_is_spelled_as_the_engine_reads_it():
    def is_found(name, wording):
        shapes = [
            token.shape for token in read(wording.removesuffix("*") + ("ami" if wording[-1] == "'" else " ami et moi"))
        ]
        return name in {cue.name for cue in cues_in(shapes)}

    lines = data_table(ENGINE / "words" / "cues.txt")

    assert [wording for (name,), wordings in lines for wording in wordings if not is_found(name, wording)] == []


def test_serving_a_message_needs_no_numerical_library():
    program = (
        "import sys; from atelier_son.engine.language.classifier import classify; classify(['bonjour']);"
        "print(sorted({'numpy', 'sklearn'} & sys.modules.keys()))"
    )

    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.strip() == "[]"
