from decimal import Decimal

import pytest

from atelier_son.shop.errors import SetupError
from tests.importers.conftest import offers, remarks

SHOPIFY_HEADERS = [
    "Handle,Title,Body (HTML),Type,Status,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,"
    "Variant Inventory Qty,Variant Inventory Policy,Variant Price,Variant Compare At Price,Image Src,Variant Image",
    "URL handle,Title,Description,Type,Status,Option1 name,Option1 value,SKU,Inventory tracker,Inventory quantity,"
    "Continue selling when out of stock,Price,Compare-at price,Product image URL,Variant image URL",
]
SHOPIFY_ROWS = """
pull,Pull Marin,<p>En <b>lai</b>ne</p><ul><li>Chaud &amp; doux</li></ul>,Pulls,active,Size,S,'01,shopify,3,deny,59,79,https://x.test/a.jpg,
pull,,,,,,M,'02,shopify,-1,deny,62,79,,https://x.test/m.jpg
pull,,,,,,L,'03,shopify,0,continue,62,,,
pull,,,,,,,,,,,,,https://x.test/b.jpg,
mug,Mug,,,active,Title,Default Title,MUG,,0,deny,9.90,,,
robe,Robe,,,draft,Size,S,R1,,,,80,,,
robe,,,,,,M,R2,,,,80,,,
"""


@pytest.mark.parametrize("headers", SHOPIFY_HEADERS)
def test_shopify_variants_take_after_their_first_row(read, headers):
    listing = read(headers + SHOPIFY_ROWS)

    assert offers(listing) == [
        ("01", "Pull Marin (S)", "59.00", 3),
        ("02", "Pull Marin (M)", "62.00", 0),
        ("03", "Pull Marin (L)", "62.00", None),
        ("MUG", "Mug", "9.90", None),
    ]
    small, medium, _, mug = listing.products
    assert (medium.family, medium.options, medium.category) == ("Pull Marin", (("taille", "M"),), "Pulls")
    assert medium.description == "En laine. Chaud & doux"
    assert (small.image_url, medium.image_url) == ("https://x.test/a.jpg", "https://x.test/m.jpg")
    assert (mug.family, mug.options) == ("", ())
    assert remarks(listing) == {5: "only an image", 7: "a draft, or not published", 8: "a draft, or not published"}


@pytest.mark.parametrize(
    "headers",
    [
        "ID,Type,SKU,Name,Published,Date sale price ends,In stock?,Stock,Sale price,Regular price,Categories,Parent,"
        "Attribute 1 name,Attribute 1 value(s)",
        "ID,Type,UGS,Nom,Publié,Date de fin de promo,En stock\xa0?,Stock,Tarif promo,Tarif régulier,Catégories,Parent,"
        "Nom de l’attribut 1,Valeur(s) de l’attribut 1 ",
    ],
)
def test_woocommerce_sells_variations_and_simple_products_only(read, headers):
    rows = """
        11,"variation, virtual",S-B,Sac - Bleu,1,,1,,35,40,,SAC,Color,Bleu
        10,variable,SAC,Sac,1,,1,6,,40,Sacs,,Color,"Bleu, Rouge"
        12,variation,,Sac - Rouge,1,2026-12-31 23:59:59,1,parent,35,40,,id:10,Color,Rouge
        20,simple,MUG,Mug,1,,0,,12,9,,,Color,Vert
        30,external,EXT,Livre,1,,1,,,15,,,,
        40,variable,BOL,Bol,-1,,1,,,,,,Color,Vert
        41,variation,B-V,Bol - Vert,1,,1,,,8,,BOL,Color,Vert
    """
    listing = read(headers + rows)

    assert offers(listing) == [
        ("S-B", "Sac - Bleu", "35.00", 6),
        ("REF-12", "Sac - Rouge", "40.00", 6),
        ("MUG", "Mug", "9.00", 0),
    ]
    assert [(p.family, p.options, p.category) for p in listing.products] == [
        ("Sac", (("couleur", "Bleu"),), "Sacs"),
        ("Sac", (("couleur", "Rouge"),), "Sacs"),
        ("", (), ""),
    ]
    assert set(remarks(listing)) == {3, 6, 7, 8}


def test_a_variation_typed_by_hand_finds_its_parent_by_name_or_by_place(read):
    rows = "Type,Name,Parent,Regular price,Size\nvariable,Sac,,,\nvariation,,,5,S\nvariation,,sac,6,M\n"

    assert [(p.family, p.label) for p in read(rows).products] == [("Sac", "Sac (S)"), ("Sac", "Sac (M)")]


PRESTASHOP = """
    Product ID;Active (0/1);Name *;Price tax excluded;Tax rules ID;Wholesale price;Discount amount;Discount percent;Discount from (yyyy-mm-dd);Discount to (yyyy-mm-dd);Reference #;Quantity;Unit price
    1;1;Lampe;100;1;60;;10;2027-01-01;0000-00-00;L1;4;
    2;1;Vase;50;1;20;5;;;;V1;0;999
    3;1;Bol;10;1;4;;50;2013-06-01;2018-12-31;B1;7;
    4;0;Plat;10;1;4;;;;;P1;7;
"""  # noqa: E501


def test_prestashop_prices_need_a_tax_rate_and_take_running_discounts(read):
    with pytest.raises(SetupError, match=r"without tax.*--tax-rate"):
        read(PRESTASHOP)

    listing = read(PRESTASHOP, tax_percent=Decimal(20))

    assert offers(listing) == [("L1", "Lampe", "108.00", 4), ("V1", "Vase", "55.00", 0), ("B1", "Bol", "12.00", 7)]


@pytest.mark.parametrize(
    "headers",
    [
        '"Product ID";Image;Nom;Référence;Catégorie;"Montant HT";"Montant TTC";Quantité;État;Position',
        '"Product ID";Image;Name;Reference;Category;"Price (tax excl.)";"Price (tax incl.)";Quantity;Status;Position',
        'ID;Image;Nom;Référence;Catégorie;"Prix de base";"Prix final";Quantité;État;Position',
    ],
)
def test_the_prestashop_back_office_export_gives_its_price_with_tax(read, headers):
    listing = read(f"{headers}\n1;;Mug;demo_1;Maison;11.900000;14,28 €;300;1;1\n2;;Bol;demo_2;Maison;5;6;1;0;2\n")

    assert offers(listing) == [("demo_1", "Mug", "14.28", 300)]


ITEMS = """
    <{item}><g:id>P-S</g:id><title>Pull Marin - S</title>{link}<g:item_group_id>P</g:item_group_id><g:size>S</g:size>
      <g:shipping><g:price>4.90 EUR</g:price></g:shipping><g:price>59.00 EUR</g:price>
      <g:sale_price>49.00 EUR</g:sale_price><g:availability>in_stock</g:availability>
      <g:sale_price_effective_date>2027-01-06T08:00+0100/2027-02-02T23:59+0100</g:sale_price_effective_date></{item}>
    <{item}><g:id>P-M</g:id><title><![CDATA[Pull Marin - M]]></title><g:item_group_id>P</g:item_group_id>
      <g:size>M</g:size><g:price>59.00 EUR</g:price><g:availability>out of stock</g:availability></{item}>
"""
RSS_ITEMS = ITEMS.format(item="item", link="<link>https://x.test/pull</link>")
ATOM_ITEMS = ITEMS.format(item="entry", link='<link href="https://x.test/pull"/><id>tag:x.test,1</id>')


@pytest.mark.parametrize(
    "feed",
    [
        f'\n<?xml version="1.0"?><rss xmlns:g="http://base.google.com/ns/1.0"><channel>{RSS_ITEMS}</channel></rss>',
        f'<feed xmlns="http://www.w3.org/2005/Atom" xmlns:g="http://base.google.com/ns/1.0">{ATOM_ITEMS}</feed>',
        "id\ttitle\tlink\titem_group_id\tsize\tprice\tsale_price\tavailability\tshipping(price)\n"
        "P-S\tPull Marin - S\thttps://x.test/pull\tP\tS\t59.00 EUR\t49.00 EUR\tin stock\t4.90 EUR\n"
        "P-M\tPull Marin - M\t\tP\tM\t59.00 EUR\t\tout_of_stock\t\n",
    ],
)
def test_a_google_feed_reads_the_same_in_each_format(read, feed):
    listing = read(feed)

    assert offers(listing) == [("P-S", "Pull Marin - S", "49.00", None), ("P-M", "Pull Marin - M", "59.00", 0)]
    assert {product.family for product in listing.products} == {"Pull Marin"}
    assert listing.products[0].page_url == "https://x.test/pull"


def test_wix_variants_add_their_surcharge_to_their_product(read):
    listing = read("""
        handleId,fieldType,name,sku,price,surcharge,discountMode,discountValue,inventory,productOptionName1,productOptionDescription1
        p1,Product,Pull,,70,,PERCENT,10,,Size,S;M
        p1,Variant,,P-S,,,,,4,,S
        p1,Variant,,P-M,,10,,,OutOfStock,,M
        p2,Product,Miel,MIEL,20,,AMOUNT,2,InStock,,
    """)

    assert offers(listing) == [
        ("P-S", "Pull (S)", "63.00", 4),
        ("P-M", "Pull (M)", "72.00", 0),
        ("MIEL", "Miel", "18.00", None),
    ]
