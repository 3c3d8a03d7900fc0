"""Handing a letter to the mail server."""

import smtplib
import ssl
from contextlib import closing, suppress
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime, parseaddr
from hashlib import sha256

from atelier_son.aftersale.errors import FailedForGood, Postponed, TryAgain
from atelier_son.folder import Shop
from atelier_son.replies import errands as replies
from atelier_son.services import Services, is_mailbox
from atelier_son.store.outbox import Errand

_TIMEOUT_SECONDS = 15


def send(shop: Shop, errand: Errand) -> None:
    if not is_mailbox(errand.recipient):
        raise FailedForGood(replies.BAD_ADDRESS)
    services, message = shop.services, _message(shop, errand)
    try:
        with closing(_connect(services)) as server:
            if services.security == "starttls":
                server.starttls(context=ssl.create_default_context())
            if services.smtp_password:
                server.login(services.smtp_user, services.smtp_password.get_secret_value())
            _submit(server, message)
            with suppress(OSError):  # The message is accepted: a rude goodbye must not have it sent twice.
                server.quit()
    except (OSError, UnicodeError) as error:
        raise TryAgain(replies.mail_server_failed(error)) from error


def _connect(services: Services) -> smtplib.SMTP:
    host, port = services.smtp_host, services.smtp_port
    if services.security == "tls":
        return smtplib.SMTP_SSL(host, port, timeout=_TIMEOUT_SECONDS, context=ssl.create_default_context())
    return smtplib.SMTP(host, port, timeout=_TIMEOUT_SECONDS)


def _submit(server: smtplib.SMTP, message: EmailMessage) -> None:
    try:
        server.send_message(message)
    except smtplib.SMTPNotSupportedError as error:  # An address with accents, on a server that takes none.
        raise FailedForGood(replies.BAD_ADDRESS) from error
    except smtplib.SMTPRecipientsRefused as error:
        [(code, _)] = error.recipients.values()
        raise _refusal(code) from error
    except smtplib.SMTPDataError as error:
        raise _refusal(error.smtp_code) from error


def _refusal(code: int) -> Exception:
    return (FailedForGood if code >= 500 else Postponed)(replies.mail_refused(code))


def _message(shop: Shop, errand: Errand) -> EmailMessage:
    name, sender = parseaddr(shop.services.mail_from)
    # The same at every try, so that a mailbox can drop the copy that a crash just after sending would cause.
    identity = sha256(f"{errand.id} {errand.queued_at} {errand.subject}".encode()).hexdigest()[:32]
    local, _, domain = sender.rpartition("@")
    message = EmailMessage()
    message["From"] = Address(_for_header(name or shop.config.name), local, domain)
    message["To"] = errand.recipient
    message["Reply-To"] = shop.services.merchant
    message["Subject"] = _for_header(errand.subject)
    message["Date"] = format_datetime(shop.clock())
    message["Message-ID"] = f"<{identity}@{domain}>"
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(errand.body, cte="quoted-printable")
    return message


def _for_header(text: str) -> str:
    """The e-mail library would decode "=?…?=", which can hide a line break."""
    return " ".join(text.replace("=?", "= ?").split())
