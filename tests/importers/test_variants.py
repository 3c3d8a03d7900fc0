import re

import pytest

from tests.importers.conftest import known, offers, remarks


def named(read, *names):
    return read("sku;nom;prix\n" + "".join(f"P{number};{name};10\n" for number, name in enumerate(names))).products


@pytest.mark.parametrize(
    ("name", "sibling", "family", "options"),
    [
        ("Pull Marin bleu M", "Pull Marin écru XL", "Pull Marin", {"couleur": "bleu", "taille": "M"}),
        ("Pull Marine M bleu ciel", "Pull Marine S noir", "Pull Marine", {"couleur": "bleu ciel", "taille": "M"}),
        ("Drap Lin - blanc, taille M", "Drap Lin - sauge, L", "Drap Lin", {"couleur": "blanc", "taille": "M"}),
        ("Harnais Duo (rouge, L)", "Harnais Duo (noir, S)", "Harnais Duo", {"couleur": "rouge", "taille": "L"}),
        ("Basket Élan noire 42", "Basket Élan blanche 38,5", "Basket Élan", {"couleur": "noire", "pointure": "42"}),
        ("Body 6 mois", "Body 12 mois", "Body", {"taille": "6 mois"}),
        ("Robe Corail T38", "Robe Corail T40", "Robe Corail", {"taille": "38"}),
        ("Bouteille 1 L", "Bouteille 2 L", "Bouteille", {"format": "1 L"}),
        ("Riz basmati 500 g", "Riz basmati 1 kg", "Riz basmati", {"format": "500 g"}),
        ("Cabas Colette (cognac)", "Cabas Colette (noir)", "Cabas Colette", {"couleur": "cognac"}),
        ("ROBE MINUIT 38 ÉMERAUDE", "ROBE MINUIT 38 NOIRE", "ROBE MINUIT", {"couleur": "ÉMERAUDE", "taille": "38"}),
        ("Drap bleu, 90 x 190 cm", "Drap bleu, 160 x 200 cm", "Drap", {"couleur": "bleu", "taille": "90 x 190 cm"}),
        ("Mug noir et blanc 30 cl", "Mug vert 30 cl", "Mug 30 cl", {"couleur": "noir et blanc"}),
        ("Gants Roc, noirs, 10 oz", "Gants Roc, noirs, 12 oz", "Gants Roc", {"couleur": "noirs", "taille": "10 oz"}),
        ("Housse Songe, 140 x 200", "Housse Songe, 240 x 220", "Housse Songe", {"taille": "140 x 200"}),
        ("Sac Cambuse 10 litres", "Sac Cambuse 30 litres", "Sac Cambuse", {"format": "10 litres"}),
        ("Brassière Run (90C)", "Brassière Run (95D)", "Brassière Run", {"taille": "90C"}),
        ("Licol Pré, taille poney", "Licol Pré, taille cheval", "Licol Pré", {"taille": "poney"}),
    ],
)  # fmt: skip
def test_names_that_differ_by_colour_or_size_make_a_family(read, name, sibling, family, options):
    first, second = named(read, name, sibling)

    assert (first.family, second.family, dict(first.options)) == (family, family, options)
    assert first.name == name


@pytest.mark.parametrize(
    "names",
    [
        ("Vitamine C", "Vitamine D"),
        ("Crème SPF 30", "Crème SPF 50"),
        ("Comté 12 mois", "Comté 18 mois"),
        ("Vin rouge", "Vin blanc"),
        ("Eau de rose", "Eau d'orange"),
        ("Bougie lavande", "Bougie citron"),
        ("Pull Marin bleu M", "Pull Breton bleu M"),
        ("Lampe rouge", "Lampe rouge"),
        ("Jean Léo, taille haute", "Jean Léo, taille basse"),
    ],
)
def test_products_that_only_look_alike_stay_apart(read, names):
    assert [(product.family, product.options) for product in named(read, *names)] == [("", ()), ("", ())]


def test_a_colour_that_no_list_has_is_known_by_a_sibling_with_the_same_description(read):
    rows = ["Satin blanc 1 L;Murs", "Satin lin 1 L;Murs", "Satin bleu paon 2 L;Murs", "Satin bois 1 L;Volets"]

    products = read("nom;description;prix\n" + "".join(f"{row};10\n" for row in rows)).products

    assert [(product.family, dict(product.options).get("couleur")) for product in products] == [
        ("Satin", "blanc"),
        ("Satin", "lin"),
        ("Satin", "bleu paon"),
        ("", None),
    ]


@pytest.mark.parametrize(
    ("first", "second", "options", "left"),
    [
        ("Coloris : gris. Doublé.", "Coloris : noir. Doublé.", {"couleur": "gris"}, "Doublé."),
        ("Coloris kaki, taille M. Doux.", "Coloris rose, taille L. Doux.", {"couleur": "kaki", "taille": "M"}, "Doux."),
        ("Longueur : 2,10 m. Carbone.", "Longueur : 2,40 m. Carbone.", {"longueur": "2,10 m"}, "Carbone."),
        ("Laine, bleu ciel, fin.", "Laine, bleu nuit, fin.", {"couleur": "bleu ciel"}, "Laine, fin."),
        ("Pull en laine rouge. Doux.", "Pull en laine vert. Doux.", {"couleur": "rouge"}, "Pull en laine. Doux."),
        ("Bio. Pot de 250 g.", "Bio. Pot de 500 g.", {"modèle": "250 g"}, "Bio."),
        ("Pour droitier. Acier.", "Pour gaucher. Acier.", {"modèle": "droitier"}, "Acier."),
    ],
)  # fmt: skip
def test_items_of_one_name_take_their_options_from_their_descriptions(read, first, second, options, left):
    product, _ = read(f"nom;description;prix\nArticle Roc;{first};10\nArticle Roc;{second};10\n").products

    assert (product.family, dict(product.options), product.description) == ("Article Roc", options, left)


def test_items_of_one_name_with_unlike_descriptions_stay_apart(read):
    rows = "Lampe;Un grand pied en chêne massif tourné à la main.;10\nLampe;À pince, pour le bureau.;10\n"

    assert [product.family for product in read("nom;description;prix\n" + rows).products] == ["", ""]


def test_columns_of_sizes_and_colours_make_families(read):
    listing = read("""
        Réf;Produit;Coloris;Taille;Contenance;Prix
        A1;Pull;Bleu;S;;10
        A2;;Bleu;M;;10
        B1;Gilet tilleul S;tilleul;;;10
        B2;Gilet brume M;brume;;;10
        C1;Huile;;;25 cl;10
        C2;Huile;;;1 L;20
        D1;Bonnet;;S, M, L;;10
    """)

    assert [(product.family, dict(product.options)) for product in listing.products] == [
        ("Pull", {"couleur": "Bleu", "taille": "S"}),
        ("Pull", {"couleur": "Bleu", "taille": "M"}),
        ("Gilet", {"couleur": "tilleul", "taille": "S"}),
        ("Gilet", {"couleur": "brume", "taille": "M"}),
        ("Huile", {"contenance": "25 cl"}),
        ("Huile", {"contenance": "1 L"}),
        ("", {}),
    ]
    assert listing.products[-1].description == "Taille : S, M, L."


def test_a_missing_reference_is_short_and_outlives_changes_of_price_and_order(read):
    before = read("nom;taille;prix\nPull;S;10\nPull;M;10\nThé;;3\n").products
    after = read("nom;taille;prix\nCafé;;4\nThé;;5\nPull;M;12\n").products

    assert [after[2].sku, after[1].sku] == [before[1].sku, before[2].sku]
    assert len({product.sku for product in before}) == 3
    assert all(re.fullmatch(r"[A-Z]{3}-[A-Z0-9]{5}", product.sku) for product in before)


def test_a_repeated_reference_stays_with_its_product_when_rows_move_or_go(read):
    first = read("ref;nom;prix\nA;Thé;3\na;Café;4\n")
    tea, coffee = offers(first)

    assert (tea[0], coffee[0][:2]) == ("A", "a-")
    assert offers(read("ref;nom;prix\nA;Sel;1\na;Café;4\nA;Thé;3\n", known=known(first)))[1:] == [coffee, tea]
    assert offers(read("ref;nom;prix\na;Café;4\n", known=known(first))) == [coffee]


def test_items_that_nothing_tells_apart_keep_their_references_at_the_next_import(read):
    content = "nom;prix\nThé;3\nThé;4\nThé;5\n"
    first = read(content)

    assert offers(read(content, known=known(first))) == offers(first)


def test_variants_that_share_a_reference_add_their_options_to_it(read):
    listing = read("ref;nom;taille;prix\nP;Pull;S;10\nP;Pull;M;10\nP;Pull;S;10\n")

    assert [product.sku for product in listing.products] == ["P", "P-M"]
    assert remarks(listing)[4] == "the same as line 2"


def test_a_code_that_a_spreadsheet_rounded_is_not_used(read):
    (product,) = read("ean;nom;prix\n3,25039E+12;Thé;3\n").products

    assert (product.sku[:4], product.barcode) == ("THE-", "")


def test_families_of_one_name_are_told_apart_by_their_categories(read):
    listing = read("""
        sku;nom;catégorie;taille;prix
        H-M;T-shirt Essentiel;Hauts > Homme;M;20
        H-L;T-shirt Essentiel;Hauts > Homme;L;20
        F-S;T-shirt Essentiel;Hauts > Femme;S;22
        F-M;T-shirt Essentiel;Hauts > Femme;M;22
    """)

    assert [item.family for item in listing.products] == 2 * ["T-shirt Essentiel Homme"] + 2 * [
        "T-shirt Essentiel Femme"
    ]


@pytest.mark.parametrize(
    ("sizes", "families"),
    [("SMSM", ["Polo (modèle 1)", "Polo (modèle 2)"]), (["S", "M", "L", "XL"], ["Polo", "Polo"])],
)
def test_a_platforms_products_of_one_name_and_category_stay_apart_if_their_options_clash(read, sizes, families):
    rows = zip(["polo-h,Polo", "polo-h,", "polo-f,Polo", "polo-f,"], sizes, strict=True)
    header = "Handle,Title,Option1 Name,Option1 Value,Variant Price\n"

    products = read(header + "".join(f"{product},Taille,{size},20\n" for product, size in rows)).products

    assert [product.family for product in products[::2]] == families


@pytest.mark.parametrize(
    ("name", "size"), [("Marinière L'Authentique", "L"), ("T-shirt Levi’s", "S"), ("Top M'as-tu-vu", "M")]
)
def test_a_letter_beside_an_apostrophe_is_not_the_size(read, name, size):
    assert read(f"nom;taille;prix\n{name};{size};20\n{name};XL;20\n").products[0].label == f"{name} ({size})"


def test_sizes_that_are_in_the_sales_stay_in_their_family(read):
    rows = "Pull;Hiver;S;10\nPull;Hiver;M;10\nPull;Soldes;L;8\nPull;Soldes;XL;8\n"

    assert {product.family for product in read(f"nom;catégorie;taille;prix\n{rows}").products} == {"Pull"}
