"""A real SMTP server on loopback, that keeps what it receives."""

import email
import email.policy
import time

from aiosmtpd.controller import Controller

from tests.support.serving import free_port

MERCHANT = "boutique@example.com"


class Mailbox:
    """Its port is chosen before it starts, so that a shop can be pointed at a server that is down."""

    def __init__(self, **options):
        self.port = free_port()
        self.settings = {"smtp_host": "127.0.0.1", "smtp_port": self.port, "mail_from": MERCHANT}
        self.received = []
        self.refusals = {}
        """The server's answer to each recipient that it refuses."""
        self._options = options
        self._controller = None

    def start(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30, **self._options)
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    def to(self, recipient):
        return [message for recipients, message in self.received if recipient in recipients]

    def wait_for(self, recipient, subject):
        """The text of the first message whose subject holds these words."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            for message in self.to(recipient):
                if subject in message["Subject"]:
                    return message.get_content()
            time.sleep(0.05)
        raise AssertionError(f"No {subject!r} among {[message['Subject'] for _, message in self.received]}")

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.received.append((envelope.rcpt_tos, message))
        return "250 OK"

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
