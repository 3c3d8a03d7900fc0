"""The embedded engine as an ADK model: it is asked what Gemini would be, and answers with the same tool calls."""

from collections.abc import AsyncGenerator, Sequence

from google.adk.models import BaseLlm, LlmRequest, LlmResponse
from google.genai import types

from atelier_son.engine import policy
from atelier_son.engine.plan import Plan
from atelier_son.settings import EMBEDDED
from atelier_son.turn import Call, Step, Turn


class EmbeddedLlm(BaseLlm):
    model: str = EMBEDDED

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        turn = Turn.current()
        turn.decide(follow_plan(turn))  # The guards have worked the plan out already, off the event loop.
        yield calling(turn.next_calls())


def plan_of(turn: Turn) -> Plan:
    """What the engine makes of the message. It is worked out once, before anything has changed the cart."""
    if turn.plan is None:
        turn.plan = policy.plan(turn)
        if turn.plan.refuses_proposal:
            turn.void_proposal()
    return turn.plan


def follow_plan(turn: Turn) -> Sequence[Step]:
    steps = plan_of(turn).steps
    turn.follows_plan = True
    return steps


def calling(calls: Sequence[Call]) -> LlmResponse:
    return _response([types.Part.from_function_call(name=call.name, args=dict(call.args)) for call in calls])


def saying(text: str) -> LlmResponse:
    return _response([types.Part(text=text)])


def _response(parts: list[types.Part]) -> LlmResponse:
    # ADK logs a warning for a response that counts no tokens.
    usage = types.GenerateContentResponseUsageMetadata(prompt_token_count=0, candidates_token_count=0)
    return LlmResponse(content=types.Content(role="model", parts=parts), usage_metadata=usage)
