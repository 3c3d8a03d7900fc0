"""Stand-ins for OpenAI's Chat Completions API, and for Ollama's version of it. See `stand_in.py`."""

import json

from tests.support.stand_in import BLOCKED, KEY, Call, Refused, Request, StandIn, Truncated, require


class OpenAIStub(StandIn):
    prefix = "openai/"
    model = "gpt-5.6"

    def variables(self):
        return {"OPENAI_BASE_URL": f"{self.url}/v1", "OPENAI_API_KEY": KEY}

    def admit(self, path, headers, body):
        if headers["Authorization"] != f"Bearer {KEY}":
            raise Refused(401, f"Incorrect API key provided: {headers['Authorization']}.")
        self._find_model(path, body)
        if self.model.startswith("gpt-5"):
            require("max_tokens" not in body, "reasoning models take max_completion_tokens")
            require(not body["tools"] or body.get("reasoning_effort") == "none", "tools need reasoning_effort none")
        elif "reasoning_effort" in body:
            raise Refused(400, "Unrecognized request argument supplied: reasoning_effort")

    def _find_model(self, path, body):
        if path != "/v1/chat/completions" or body["model"] != self.model:
            raise Refused(404, f"The model {body['model']} does not exist.")

    def read(self, body):
        system = [message["content"] for message in body["messages"] if message["role"] == "system"]
        said, steps, waiting = None, [], {}
        for message in body["messages"][len(system) :]:
            require(message["role"] != "system", "the system message comes first")
            if message["role"] == "tool":
                require(message["tool_call_id"] in waiting, "a tool message answers a call of the last step")
                steps[-1].append((waiting.pop(message["tool_call_id"]), json.loads(message["content"])))
                continue
            require(not waiting, "each tool call is followed by its tool message")
            require(message.get("content") or message.get("tool_calls"), "a message has content or calls")
            if message["role"] == "user":
                said, steps = message["content"], []
            elif calls := message.get("tool_calls"):
                require(all(isinstance(call["function"]["arguments"], str) for call in calls), "arguments are text")
                waiting = {call["id"]: call["function"]["name"] for call in calls}
                steps.append([])
        require(said and not waiting, "a request ends with the user or with results")
        tools = {tool["function"]["name"]: tool["function"]["parameters"] for tool in body["tools"] or []}
        return Request("\n".join(system), tools, said, steps)

    def write(self, answer, body, tokens_in, tokens_out):
        items = [] if answer == BLOCKED else answer
        message = {"role": "assistant", "content": "".join(item for item in items if isinstance(item, str)) or None}
        if calls := [self._call(item, index) for index, item in enumerate(items) if isinstance(item, Call)]:
            message["tool_calls"] = calls
        reason = "tool_calls" if calls else "stop"
        if isinstance(answer, Truncated):
            reason = "length"
            for call in calls[-1:]:
                call["function"]["arguments"] = call["function"]["arguments"][:-3]
        usage = {"prompt_tokens": tokens_in, "completion_tokens": tokens_out, "total_tokens": tokens_in + tokens_out}
        return {
            "id": self.new_id("chatcmpl-"),
            "object": "chat.completion",
            "created": 0,
            "model": self.model,
            "choices": [
                {"index": 0, "message": message, "finish_reason": "content_filter" if answer == BLOCKED else reason}
            ],
            "usage": usage,
        }

    def _call(self, item, index):
        function = {"name": item.name, "arguments": json.dumps(item.args)}
        return {"id": self._call_id(index), "type": "function", "function": function}

    def _call_id(self, index):
        return self.new_id("call_")

    def error(self, status, message):
        return {"error": {"message": message, "type": "invalid_request_error" if status < 500 else "server_error"}}


class OllamaStub(OpenAIStub):
    prefix = "ollama/"
    model = "qwen3.5:4b"

    def variables(self):
        return {"OLLAMA_HOST": self.url.removeprefix("http://")}

    def admit(self, path, headers, body):
        self._find_model(path, body)
        require("max_completion_tokens" not in body, "Ollama reads max_tokens")

    def _call_id(self, index):
        return f"call_{index}"  # Some local servers number the calls of each answer anew.
