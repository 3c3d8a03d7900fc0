"""Which digits are a card. `data/cards.txt` holds payment providers' public test numbers."""

import random
from pathlib import Path
from textwrap import wrap

import pytest
from stdnum import ean

from atelier_son.shop.cards import holds_card

CARDS = (Path(__file__).parent / "data" / "cards.txt").read_text().split()
SEPARATORS = [
    " ",
    "-",
    ".",
    "\u00a0",
    "\u202f",
    "\n",
    "\r\n",
    "\t",
    "/",
    "_",
    ",",
    ", ",
    " - ",
    "  ",
    "–",
    "\u200b",
    "*",
]
SCRIPTS = [
    "٠١٢٣٤٥٦٧٨٩",
    "۰۱۲۳۴۵۶۷۸۹",
    "०१२३४५६७८९",
    "０１２３４５６７８９",
    "𝟎𝟏𝟐𝟑𝟒𝟓𝟔𝟕𝟖𝟗",
    "⁰¹²³⁴⁵⁶⁷⁸⁹",
    "⓿❶❷❸❹❺❻❼❽❾",
    "〇一二三四五六七八九",
]
SURROUNDINGS = [
    "{}",
    "Voici ma carte : {}, merci",
    "cb{}merci",
    "{} 12/28 123",
    "{} 05 28",
    "05 28 {}",
    "commande 1001 {}",
    "CMD-1001 {}",
    "mes commandes, payées avec {}",
    "2 {} 3",
    "06 12 34 56 78 {}",
    "{} 06 12 34 56 78",
    "0612345678,{}",
    "3017620422003 {}",
    "le 12/03/2026 {} 89,00 €",
]


def layouts(number):
    """The groups that a card of this length is printed or typed in."""
    yield wrap(number, 4)
    if len(number) in (14, 15):
        yield [number[:4], number[4:10], number[10:]]


def spellings(number):
    yield number
    for groups in (*layouts(number), *(wrap(number, size) for size in (1, 2, 3, 8))):
        yield from (separator.join(groups) for separator in SEPARATORS)
    yield f"{number[:6]} {number[6:9]}-{number[9:]}"
    yield " puis ".join(wrap(number, 4))
    yield "x".join(wrap(number, 2))
    for script in SCRIPTS:
        yield " ".join(wrap(number, 4)).translate(str.maketrans("0123456789", script))
    yield "".join(f"{digit}\ufe0f\u20e3" for digit in number)


@pytest.mark.parametrize("number", CARDS)
def test_a_card_is_found_however_it_is_spelled(number):
    messages = [text.format(spelling) for spelling in spellings(number) for text in SURROUNDINGS]

    assert [message for message in messages if not holds_card(message)] == []


@pytest.mark.parametrize("number", CARDS)
def test_a_card_in_its_printed_groups_is_found_with_any_one_digit_mistyped(number):
    slips = {f"{number[:place]}{digit}{number[place + 1 :]}" for place in range(len(number)) for digit in range(10)}
    messages = [separator.join(groups) for slip in slips for groups in layouts(slip) for separator in " -"]

    assert [message for message in messages if not holds_card(message)] == []


@pytest.mark.parametrize(
    "text",
    [
        "4970 1012 3456 7893123",
        "4970-1012-3456-789312/27",
        "3782 822463 100051234",
        "ma carte 4970 1012 3456 788 exp 12/27 cvv 123",
        "CB : 4970 101 3456 7893",
        "visa 49701012345677893",
    ],
)
def test_a_card_that_runs_on_or_is_a_digit_off_is_found(text):
    assert holds_card(text)


@pytest.mark.parametrize("rest", ["123", "1228", "1228123"])
def test_a_card_glued_to_its_expiry_date_or_code_is_found(rest):
    assert holds_card(f"4242424242424242{rest}")


def fill(template, rng):
    """Each # becomes a digit, each % a digit from 1 to 9, and each @ a capital."""
    choices = {"#": "0123456789", "%": "123456789", "@": "ABCDEFGHJKLMNPRSTUVWXYZ"}
    return "".join(rng.choice(choices.get(sign, sign)) for sign in template)


@pytest.mark.parametrize(
    "template",
    [
        "0% ## ## ## ##",
        "+33 % ## ## ## ## ou +33 (0)% ## ## ## ##",
        "0033 % ## ## ## ##",
        "0033%########",
        "0% ## ## ## ## 0% ## ## ## ## 0% ## ## ## ##",
        "0%.##.##.##.## / 0%.##.##.##.##",
        "0%-##-##-##-##, 0%-##-##-##-##",
        "0%######## 0%########",
        "+33%######## +33%########",
        "+32 4%# ## ## ## +32 2 ### ## ##",
        "04%#/##.##.## 04%#/##.##.## 02/###.##.##",
        "0032 4%# ## ## ##",
        "04%# ### ### ou 04%# ### ###",
        "%# rue des Lilas, %#### Lyon, 0% ## ## ## ##",
        "%#### 0% ## ## ## ##",
        "%#### 0%########",
        "bât. %, appt %##, %## avenue du 8 Mai 1945, %#### Paris cedex %#",
        "%@###########",  # Colissimo
        "%@ ##### ##### #",
        "@@#########FR",  # Chronopost
        "1Z###@@###########",  # UPS
        "1Z ### @@# ## #### ####",
        "########",  # Mondial Relay
        "############",  # FedEx, GLS
        "96####################",
        "250###########",  # DPD
        "0#############",
        "250###############",
        "JJD0000###############",  # DHL
        "00340434############",
        "3232##############",  # bpost
        "3232####################",
        "870############",  # La Poste
        "CMD-%###, CMD-%###, CMD-%### et CMD-%###",
        "1001 1002 1005 1009 101#",
        "commande %### du 1%/0%/2026, 0% ## ## ## ##",
        "commande %### 2%/0%/2026 1%:3#",
        "du 1%/0%/2026 au 2%/0%/2026",
        "30/0%/2026 - 31/12/2026",
        "%#,## € %#,## € %#,## € %#,## €",
    ],
)
def test_phones_parcels_orders_dates_and_addresses_go_through(template):
    rng = random.Random(template)

    assert [message for _ in range(400) if holds_card(message := fill(template, rng))] == []


@pytest.mark.parametrize("text", ["{0}", "Avez-vous le {0} ?", "4 {0} 2", "{0} {1}", "{0}, {1} x 3", "{2} {3} {4}"])
def test_barcodes_go_through(text):
    rng = random.Random(text)
    stems = [fill(rng.choice(["4###########", "############"]), rng) for _ in range(1500)]
    codes = [stem + ean.calc_check_digit(stem) for stem in stems]
    messages = [text.format(code, codes[index - 1], code[0], code[1:7], code[7:]) for index, code in enumerate(codes)]

    assert [message for message in messages if holds_card(message)] == []


def test_a_parcel_or_a_gift_card_is_not_a_card_with_a_digit_missing():
    assert not holds_card("Ma carte a été débitée, colis n° 250012345678901")
    assert not holds_card("Ma carte cadeau 400012345678901 marche ?")
    assert holds_card("Pour le colis, ma carte : 400012345678901")
