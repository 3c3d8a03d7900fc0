"""A loopback stand-in for Stripe Checkout: its API, its payment page and its signed events.

It follows Stripe's documentation of Checkout Sessions, idempotent requests and webhook signatures. The parameters that
it accepts are those that Stripe's SDK declares.
"""

import hmac
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import httpx
from stripe.params.checkout import SessionCreateParams

KEY = "sk_test_loopback"
WEBHOOK_SECRET = "whsec_loopback"
_SESSIONS = "/v1/checkout/sessions"
_PAGE = (
    '<!doctype html><title>Checkout</title><p>{amount_total} {currency}</p><form method="post"><button>Payer</button>'
)
# What each thing that can happen to a session is called, and leaves it as.
_EVENTS = {
    "paid": ("completed", "complete", "paid"),
    "debit started": ("completed", "complete", "unpaid"),
    "debit succeeded": ("async_payment_succeeded", "complete", "paid"),
    "debit failed": ("async_payment_failed", "complete", "unpaid"),
    "expired": ("expired", "expired", "unpaid"),
}


def event(session, what, **changes):
    name, status, payment_status = _EVENTS[what]
    told = {**session, "status": status, "payment_status": payment_status, "url": None, **changes}
    body = {"id": f"evt_{secrets.token_hex(8)}", "object": "event", "type": f"checkout.session.{name}"}
    return json.dumps({**body, "data": {"object": told}}).encode()


def signed(payload, secret=WEBHOOK_SECRET, age=0):
    at = int(time.time()) - age
    digest = hmac.new(secret.encode(), f"{at}.".encode() + payload, "sha256").hexdigest()
    return {"Stripe-Signature": f"t={at},v1={digest}", "Content-Type": "application/json"}


class StripeStub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.settings = {"stripe_key": KEY, "stripe_webhook_secret": WEBHOOK_SECRET, "stripe_api_base": self.url}
        self.sessions = {}
        self.requests = []
        self.webhook_url = None
        self.faults = []
        """One for each request to come: "error" is a 500, and "lost" does the work and drops the answer."""
        self.answering = threading.Event()
        self.answering.set()
        self._answers = {}
        self._lock = threading.Lock()

    @property
    def session(self):
        [only] = self.sessions.values()
        return only

    def create(self, key, form):
        """The first answer to a key is its answer for good, even an error."""
        with self._lock:
            self.requests.append(form)
            fault = self.faults.pop(0) if self.faults else None
            if key is None or key not in self._answers:
                self._answers[key] = form, _error(500, "api_error") if fault == "error" else self._open(form)
            first_form, answer = self._answers[key]
        return None if fault == "lost" else answer if form == first_form else _error(400, "idempotency_error")

    def expire(self, session):
        if session["status"] != "open":
            return _error(400, "invalid_request_error")
        session["status"] = "expired"
        return 200, session

    def pay(self, session):
        session["status"] = "complete"
        payload = event(session, "paid")
        httpx.post(self.webhook_url, content=payload, headers=signed(payload), trust_env=False).raise_for_status()

    def _open(self, form):
        price = "line_items[0][price_data]"
        needed = {"mode", "success_url", f"{price}[currency]", f"{price}[unit_amount]", f"{price}[product_data][name]"}
        names = {name.partition("[")[0] for name in form}
        if names - set(SessionCreateParams.__annotations__) or needed - set(form):
            return _error(400, "invalid_request_error")
        session_id = f"cs_test_{secrets.token_hex(12)}"
        self.sessions[session_id] = {
            "id": session_id,
            "object": "checkout.session",
            "url": f"{self.url}/pay/{session_id}",
            "amount_total": int(form[f"{price}[unit_amount]"]) * int(form["line_items[0][quantity]"]),
            "currency": form[f"{price}[currency]"],
            "client_reference_id": form.get("client_reference_id"),
            "success_url": form["success_url"],
            "status": "open",
            "payment_status": "unpaid",
        }
        return 200, self.sessions[session_id]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        session = self.server.sessions.get(self.path.removeprefix("/pay/"))
        self._send(200 if session else 404, _PAGE.format(**session) if session else "", "text/html")

    def do_POST(self):
        stripe = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        if session := stripe.sessions.get(self.path.removeprefix("/pay/")):
            stripe.pay(session)
            return self._send(303, "", "text/html", Location=session["success_url"])
        stripe.answering.wait()
        if self.headers["Authorization"] != f"Bearer {KEY}":
            answer = _error(401, "invalid_request_error")
        elif self.path == _SESSIONS:
            answer = stripe.create(self.headers["Idempotency-Key"], form)
        else:
            answer = stripe.expire(stripe.sessions[self.path.removeprefix(f"{_SESSIONS}/").removesuffix("/expire")])
        return answer and self._send(answer[0], json.dumps(answer[1]), "application/json")

    def _send(self, status, body, content_type, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": content_type, "Content-Length": len(body.encode()), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def _error(status, kind):
    return status, {"error": {"type": kind, "message": "The stand-in refuses this request."}}
