"""What the stand-ins for Gemini, Anthropic, OpenAI and Ollama share. Real clients talk to them over loopback.

    with GeminiStub(lambda request: ["Bonjour !"]) as stub:
        os.environ.update(stub.env)  # The address, the key and ATELIER_SON_MODEL.
        ...
        stub.requests

The function plays the model. It gets a `Request`, and returns a list of texts and `call(...)`s, an HTTP status,
`BLOCKED`, `HANG` or a `Truncated`. A request that breaks a rule that the provider documents gets a 400, and fails the
test when the block ends.
"""

import hashlib
import itertools
import json
import re
from dataclasses import dataclass

from tests.support.loopback import Loopback

KEY = "loopback-key"
BLOCKED = "blocked"
HANG = "hang"


@dataclass(frozen=True)
class Call:
    name: str
    args: dict


def call(name, /, **args):
    return Call(name, args)


class Truncated(list):
    """An answer that ran into the limit on output tokens."""


@dataclass
class Request:
    """A request, in the same terms for every provider."""

    system: str
    tools: dict
    """Each tool's schema, by name."""
    message: str
    """What the customer last wrote."""
    steps: list
    """For each of the model's steps since then, the `(name, result)` of each call."""
    body: dict = None
    size: int = 0

    @property
    def results(self):
        """The latest result of each tool in this turn."""
        return {name: result for step in self.steps for name, result in step}


class Refused(Exception):
    """An error that the provider gives to a well-formed request."""


class BrokenRule(Exception):
    pass


def require(condition, rule):
    if not condition:
        raise BrokenRule(rule)


def digest(*values):
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


class StandIn(Loopback):
    prefix = ""
    model = ""
    tool_name = r"[a-zA-Z0-9_-]{1,64}"

    def __init__(self, answer=None, *, model=None):
        self.answer = answer
        self.model = model or self.model
        self.requests = []
        self.refused = []
        """The status of each request that never reached the model."""
        self._ids = itertools.count(1)

    def will(self, *answers):
        """Gives these answers in order, and then the last one again."""
        waiting = list(answers)
        self.answer = lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]

    @property
    def env(self):
        return {"ATELIER_SON_MODEL": f"{self.prefix}{self.model}", **self.variables()}

    def serve(self, path, headers, body):
        sent = json.loads(body)
        try:
            self.admit(path, headers, sent)
            request = self.read(sent)
            for name, schema in request.tools.items():
                require(re.fullmatch(self.tool_name, name), f"invalid tool name: {name}")
                require(schema.get("type") == "object", f"the schema of {name} must be an object")
                require(set(schema.get("required", ())) <= set(schema["properties"]), f"{name} requires the unknown")
        except Refused as refusal:
            self.refused.append(refusal.args[0])
            return refusal.args[0], self.error(*refusal.args)
        except BrokenRule as rule:
            self._failures.append(rule)
            return 400, self.error(400, str(rule))
        request.body, request.size = sent, len(body)
        self.requests.append(request)
        answer = self.answer(request)
        if answer == HANG:
            self.closing.wait()
            answer = 504
        if isinstance(answer, int):
            return answer, self.error(answer, "The stand-in was told to fail.")
        # Four bytes to a token, roughly.
        return 200, self.write(answer, sent, tokens_in=len(body) // 4, tokens_out=len(str(answer)) // 4)

    def new_id(self, prefix):
        return f"{prefix}{next(self._ids):08}"
