"""Finding the entry of faq.md that answers a question in other words, or none."""

import pytest

from atelier_son.replies.products import faq
from atelier_son.shop.faq import FaqEntry, parse_faq
from atelier_son.store.search.faq import look_up

FAQ = {
    "assembled": FaqEntry("Les vélos sont-ils livrés montés ?", "Il reste à visser les pédales."),
    "christmas": FaqEntry("Serai-je livré avant Noël ?", "Oui, jusqu'au 19 décembre."),
    "delay": FaqEntry("Quand vais-je recevoir mes bouteilles ?", "Sous 48 h, du lundi au vendredi."),
    "fee": FaqEntry("Frais de port", "6,90 €, offerts dès 80 €."),
    "address": FaqEntry("Puis-je modifier mon adresse de livraison ?", "Tant que le colis n'est pas parti."),
    "code": FaqEntry("Comment utiliser un code promo ?", "Saisissez-le sur la page de paiement."),
    "store": FaqEntry("Où se trouve le magasin ?", "À Nantes, de 10 h à 19 h."),
    "account": FaqEntry("Faut-il créer un compte ?", "Non, vous pouvez commander en invité."),
    "samples": FaqEntry("Puis-je avoir des échantillons ?", "Deux sont joints."),
    "warranty": FaqEntry("Garantie", "Deux ans."),
    "leftovers": FaqEntry("Que faire de mes restes de peinture ?", "Ne les donnez pas, portez-les en déchetterie."),
    "returns": FaqEntry("Puis-je retourner ou échanger un article ?", "Pendant 21 jours."),
    "resoling": FaqEntry("Proposez-vous le ressemelage ?", "Pour 40 €."),
}


def answers(question):
    return look_up(question, tuple(FAQ.values()))


@pytest.mark.parametrize(
    ("question", "entries"),
    [
        ("Faut-il l'assembler soi-même ?", ["assembled"]),
        ("Vous expédiez en combien de temps ?", ["delay"]),
        ("Ça arrivera pour le 24 décembre ?", ["christmas"]),
        ("À partir de combien c'est gratuit ?", ["fee"]),
        ("Vous fermez à quelle heure ?", ["store"]),
        ("On peut tester avant ?", ["samples"]),
        ("Vous pouvez ressemeler mes bottes ?", ["resoling"]),
        ("Frais et délais de livraison", ["delay", "fee"]),
        ("Les retours, c'est combien de temps ?", ["returns"]),
        ("Ce sera quoi le délai ?", ["delay"]),
        ("À partir de quel montant vous ne facturez plus le transport ?", ["fee"]),
        ("Le fond de pot, je le jette où ?", ["leftovers"]),
        ("Quels sont les délais et les frais de livraison ?", ["delay", "fee"]),
    ],
)
def test_a_question_in_other_words_finds_its_entry(question, entries):
    assert set(answers(question).entries) == {FAQ[entry] for entry in entries}


@pytest.mark.parametrize(
    "question",
    [
        "Vous livrez en Belgique ?",
        "Je peux payer par carte ?",
        "Je peux prendre une seule bouteille ?",
        "Vous savez si vous recrutez ?",
        "Un porte-bébé",
        "Vous avez des livres ?",
        "Quel délai pour signaler une erreur de gravure ?",
    ],
)
def test_an_entry_that_only_shares_a_word_or_a_broad_subject_is_not_given(question):
    assert answers(question).entries == ()


def test_a_yes_or_a_no_comes_with_the_question_that_it_answers():
    assert faq(answers("Je peux commander sans compte ?")).text.startswith("« Faut-il créer un compte ? » Non")


def test_a_partial_answer_says_that_it_is_one():
    assert faq(answers("Vous livrez en point relais ?")).text.startswith("Je n'ai pas de réponse précise.")


def test_what_the_shop_has_not_written_is_answered_with_one_near_entry_at_most():
    assert len(answers("Le point relais, c'est quel prix et quel délai ?").entries) == 1


@pytest.mark.parametrize(
    ("messages", "fact"),
    [
        (["Vous desservez quels pays ?"], "Belgique"),
        (["Vous envoyez dans quels pays ?", "et c'est payant"], "4,90"),
        (["Je peux retourner un produit ?", "Et le délai ?"], "30 jours"),
        (["Je peux retourner un produit ?", "Il doit être dans quel état ?"], "bon état"),
        (["On peut en prendre combien au maximum d'un même article ?"], "5 par produit"),
        (["Que faites-vous de mes données personnelles ?"], "pas cette information"),
    ],
)
def test_a_question_is_answered_from_the_terms_the_settings_or_the_question_before(chat, messages, fact):
    assert fact in [chat.say(message) for message in messages][-1]


def test_windows_line_ends_are_not_part_of_a_question_or_an_answer():
    assert parse_faq("## Livrez-vous ?\r\nOui.\r\nPartout.\r\n") == (FaqEntry("Livrez-vous ?", "Oui.\nPartout."),)


def test_a_hashtag_is_part_of_an_answer_and_a_comment_is_not():
    written = "## Et Instagram ?\nOui :<!-- à revoir -->\n<!--\n## Soldes\nEn juin.\n-->\n#maboutique\nÀ bientôt."

    assert parse_faq(written) == (FaqEntry("Et Instagram ?", "Oui :\n#maboutique\nÀ bientôt."),)


@pytest.mark.parametrize("heading", ["Quels sont vos délais ?", "Délais"])
def test_an_answer_keeps_its_parts(heading):
    written = f"# FAQ\n## {heading}\n### En France\n2 jours.\n### En Belgique\n4 jours.\n## Retours\nSous 30 jours."

    assert parse_faq(written) == (
        FaqEntry(heading, "En France : 2 jours.\nEn Belgique : 4 jours."),
        FaqEntry("Retours", "Sous 30 jours."),
    )


def test_subjects_under_a_title_are_entries_of_their_own():
    written = (
        "# Une question ?\n## Garantie\nDeux ans.\n## Livraison\n### Frais\n5 €.\n### En combien de temps ?\n48 h."
    )

    assert [entry.question for entry in parse_faq(written)] == ["Garantie", "Frais", "En combien de temps ?"]


@pytest.mark.parametrize(
    "written",
    [
        "# FAQ\n#Livraison\n48 h.\n#Retours\n30 jours.",
        "# Comment ça marche ?\n## Livraison\n48 h.\n## Retours\n30 jours.",
        "## Besoin d'infos ?\n### Livraison\n48 h.\n### Retours\n30 jours.",
        "## Colis\n### En cas de casse\n48 h.\n### Pour retourner un article\n30 jours.",
        "## Livrez-vous ?\n48 h.\n### **Et les retours ?**\n30 jours.",
    ],
)
def test_each_subject_keeps_its_own_answer(written):
    assert [entry.answer for entry in parse_faq(written)] == ["48 h.", "30 jours."]
