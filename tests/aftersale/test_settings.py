import os

import pytest

from atelier_son.folder import open_shop, throwaway_shop
from atelier_son.services import Services
from atelier_son.shop.errors import SetupError

MAIL = {"smtp_host": "127.0.0.1", "mail_from": "Boutique <boutique@example.com>"}
STRIPE = {"stripe_key": "sk_test_x", "stripe_webhook_secret": "whsec_x", "stripe_api_base": "http://127.0.0.1:9"}
PAGES = {"public_url": "https://assistant.example.com/", "secret": "s" * 40}


@pytest.mark.parametrize(
    ("settings", "blamed"),
    [
        ({"smtp_host": "127.0.0.1"}, "MAIL_FROM"),
        ({**MAIL, "smtp_host": "localhost:25"}, "SMTP_HOST"),
        ({**MAIL, "smtp_port": "vingt"}, "SMTP_PORT"),
        ({**MAIL, "smtp_user": "moi"}, "SMTP_PASSWORD"),
        ({**MAIL, "mail_from": "boutique"}, "MAIL_FROM"),
        ({**MAIL, "merchant_email": "a@example.com\nBcc: b@example.com"}, "MERCHANT_EMAIL"),
        ({"stripe_key": "sk_test_x", **PAGES}, "STRIPE_WEBHOOK_SECRET"),
        ({**STRIPE, **PAGES, "stripe_key": "pk_test_x"}, "STRIPE_KEY"),
        (STRIPE, "PUBLIC_URL"),
        ({**PAGES, "public_url": "http://assistant.example.com"}, "PUBLIC_URL"),
        ({**PAGES, "public_url": "assistant.example.com"}, "PUBLIC_URL"),
        ({"public_url": "https://assistant.example.com"}, "SECRET"),
        ({"retention_days": 0}, "RETENTION_DAYS"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(settings, blamed):
    with pytest.raises(SetupError, match=rf"^ATELIER_SON_{blamed}: [^\n]+$") as error:
        Services.read(**settings)

    assert "_test_x" not in str(error.value)


@pytest.mark.parametrize(
    ("host", "port", "security"),
    [
        ("smtp.example.com", 587, "starttls"),
        ("smtp.example.com", 25, "starttls"),
        ("smtp.example.com", 465, "tls"),
        ("localhost", 25, "none"),
        ("::1", 25, "none"),
    ],
)
def test_mail_is_encrypted_unless_it_stays_on_the_machine(host, port, security):
    assert Services.read(**{**MAIL, "smtp_host": host, "smtp_port": port}).security == security


def test_only_a_real_shop_gets_the_services_of_the_environment(folder):
    os.environ.update({f"ATELIER_SON_{name.upper()}": value for name, value in (MAIL | STRIPE | PAGES).items()})

    real, copy = open_shop(folder), throwaway_shop(folder)
    real.close()

    assert (real.services.merchant, real.services.public_url) == (
        "boutique@example.com",
        "https://assistant.example.com",
    )
    assert (copy.services.sends_mail, copy.services.stripe_key, copy.services.public_url) == (False, None, "")
