"""A stand-in for Anthropic's Messages API. See `stand_in.py`."""

import json
import re

from tests.support.stand_in import BLOCKED, KEY, Call, Refused, Request, StandIn, Truncated, digest, require

_ERRORS = {400: "invalid_request", 401: "authentication", 404: "not_found", 429: "rate_limit", 529: "overloaded"}


class AnthropicStub(StandIn):
    """Like recent models, it thinks unasked, and binds each thought to all that came before it."""

    prefix = "anthropic/"
    model = "claude-sonnet-5-5"

    @property
    def _thinks(self):
        return self.model != "claude-haiku-4-5"

    def variables(self):
        return {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": KEY}

    def admit(self, path, headers, body):
        require(path == "/v1/messages" and headers["anthropic-version"], "the version header is required")
        if headers["x-api-key"] != KEY and headers["Authorization"] != f"Bearer {KEY}":
            raise Refused(401, "invalid x-api-key")
        if body["model"] != self.model:
            raise Refused(404, f"model: {body['model']}")
        if "effort" in body.get("output_config", {}) and not self._thinks:
            raise Refused(400, "This model does not support the effort parameter.")

    def read(self, body):
        messages = body["messages"]
        require(body.get("max_tokens"), "max_tokens is required")
        require(messages[0]["role"] == messages[-1]["role"] == "user", "a request starts and ends with the user")
        names = {}
        for before, message in zip([{"content": []}, *messages], messages, strict=False):
            require(message["content"], "a message must have content")
            require(all(block["text"].strip() for block in _all(message, "text")), "text blocks must not be blank")
            asked = [block["id"] for block in _all(before, "tool_use")]
            answered = [block.get("tool_use_id") for block in message["content"][: len(asked)]]
            require(set(asked) == set(answered), "tool_result blocks come immediately after their tool_use")
            require(len(_all(message, "tool_result")) == len(asked), "unexpected tool_use_id")
            for block in _all(message, "tool_use"):
                require(re.fullmatch(r"[\w-]+", block["id"]) and block["id"] not in names, "tool_use ids are unique")
                names[block["id"]] = block["name"]
        start = max(i for i, message in enumerate(messages) if message["role"] == "user" and _all(message, "text"))
        for index in range(start + 1, len(messages), 2) if self._thinks else ():
            thought, *rest = messages[index]["content"]
            require(
                thought == _thought(body, messages[:index], rest), "a thinking block is missing or its prefix changed"
            )
        return Request(
            system=body.get("system", ""),
            tools={tool["name"]: tool["input_schema"] for tool in body.get("tools", [])},
            message=" ".join(block["text"] for block in _all(messages[start], "text")),
            steps=[
                [(names[block["tool_use_id"]], json.loads(block["content"])) for block in message["content"]]
                for message in messages[start + 2 :: 2]
            ],
        )

    def write(self, answer, body, tokens_in, tokens_out):
        blocks = [] if answer == BLOCKED else [self._block(item) for item in answer]
        reason = "tool_use" if any(block["type"] == "tool_use" for block in blocks) else "end_turn"
        return {
            "id": self.new_id("msg_"),
            "type": "message",
            "role": "assistant",
            "model": self.model,
            "content": [_thought(body, body["messages"], blocks), *blocks] if self._thinks and blocks else blocks,
            "stop_reason": "refusal"
            if answer == BLOCKED
            else "max_tokens"
            if isinstance(answer, Truncated)
            else reason,
            "usage": {"input_tokens": tokens_in, "output_tokens": tokens_out},
        }

    def _block(self, item):
        if isinstance(item, Call):
            return {"type": "tool_use", "id": self.new_id("toolu_"), "name": item.name, "input": item.args}
        return {"type": "text", "text": item}

    def error(self, status, message):
        return {"type": "error", "error": {"type": f"{_ERRORS.get(status, 'api')}_error", "message": message}}


def _all(message, kind):
    return [block for block in message["content"] if block["type"] == kind]


def _thought(body, earlier, blocks):
    """Its text is omitted, as it is by default."""
    signature = digest(body.get("system"), body.get("tools"), earlier, blocks)
    return {"type": "thinking", "thinking": "", "signature": signature}
