"""A model that does as it is told, however wrong."""

from google.adk.models import BaseLlm, LlmResponse
from google.genai import types


def call(name, /, **args):
    return types.Part.from_function_call(name=name, args=args)


class ScriptedLlm(BaseLlm):
    """Each answer is a text, a part, a list of these, or an exception to raise. Past the last, it says "Voilà."."""

    model: str = "scripted"
    answers: list = []  # noqa: RUF012 (pydantic copies defaults)
    requests: list = []  # noqa: RUF012

    def will(self, *answers):
        self.answers = list(answers)
        return self

    async def generate_content_async(self, llm_request, stream=False):
        self.requests.append(llm_request.model_dump(mode="json", include={"contents", "config"}, exclude_none=True))
        answer = self.answers.pop(0) if self.answers else "Voilà."
        if isinstance(answer, Exception):
            raise answer
        parts = [
            types.Part(text=p) if isinstance(p, str) else p for p in (answer if isinstance(answer, list) else [answer])
        ]
        usage = types.GenerateContentResponseUsageMetadata(prompt_token_count=1, candidates_token_count=1)
        for part in parts if stream else []:
            yield LlmResponse(content=types.Content(role="model", parts=[part]), partial=True)
        yield LlmResponse(content=types.Content(role="model", parts=parts), usage_metadata=usage)
