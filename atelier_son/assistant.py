"""One turn of one conversation. Every channel calls this."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import aclosing
from pathlib import Path
from typing import Any

from google.adk.models import BaseLlm
from google.adk.runners import Runner
from google.genai import types

from atelier_son.agent import build_app
from atelier_son.answer import Reply
from atelier_son.folder import Shop, configured_shop
from atelier_son.guards.cards import block_cards, screened
from atelier_son.guards.reply import conclude
from atelier_son.models import choose_model
from atelier_son.replies.report import Report
from atelier_son.sessions import OneTurnSessions
from atelier_son.settings import EMBEDDED, Settings
from atelier_son.shop.errors import SetupError
from atelier_son.shop.quota import Quota
from atelier_son.store.conversations import LEASE, Author, Held, Message, add_messages
from atelier_son.store.statistics import record_turn
from atelier_son.tools import SHOP_TOOLS
from atelier_son.tools.boundary import Tool, Toolbox
from atelier_son.turn import Gesture, Turn

logger = logging.getLogger(__name__)

_LONGEST_WAIT_SECONDS = 120
_POLL_SECONDS = 0.03


class ConversationBusy(TimeoutError):
    """Other turns held the conversation for longer than a message may wait."""


class Assistant:
    """A shop's assistant. It holds nothing between turns, so any number of processes may serve one shop.

    Args:
        shop: A shop's folder. Default: `ATELIER_SON_SHOP`, or else a throwaway copy of the demo.
        tools: Functions to add. They get the same guards as the shop's own.
        shop_tools: False leaves the shop's tools out.
        instruction: What a language model is told besides the product's own instruction, in French.
        model: A value for `ATELIER_SON_MODEL`, or any ADK model.
    """

    def __init__(
        self,
        shop: Shop | Path | str | None = None,
        *,
        tools: Sequence[Tool | Callable[..., Any]] = (),
        shop_tools: bool = True,
        instruction: str = "",
        model: BaseLlm | str | None = None,
    ) -> None:
        folder = shop.folder if isinstance(shop, Shop) else Path(shop) if shop else None
        self.settings = Settings.load(folder, model=model if isinstance(model, str) else None)
        self.model = model if isinstance(model, BaseLlm) else choose_model(self.settings)
        self.tools = _chosen_tools(tools, shop_tools, self.model)
        self.shop = shop if isinstance(shop, Shop) else configured_shop(self.settings)
        self._sessions = OneTurnSessions()
        app = build_app(self.model, self._sessions.turn_for, [Toolbox(self.tools)], instruction)
        self._runner = Runner(app=app, session_service=self._sessions)

    def start(self, customer_id: str | None = None) -> str:
        """Opens a conversation and returns its id. Only the channel knows who the customer is; `None` is a guest."""
        return self.shop.store.conversations.start(customer_id, self.shop.clock())

    async def say(
        self,
        conversation_id: str,
        text: str,
        *,
        message_id: str | None = None,
        gesture: Gesture | None = None,
        quota: Quota | None = None,
    ) -> Reply:
        """Answers a message, after any turn under way. A `message_id` seen before gets the same reply again."""
        held = await self._hold(conversation_id, message_id)
        if isinstance(held, Reply):
            return held
        renewal = asyncio.create_task(self._keep(held))
        try:
            turn = Turn(self.shop, self.settings, held.id, held.customer_id, gesture, needs_events=False, quota=quota)
            turn.message = screened(text)
            received = Message(Author.CUSTOMER, turn.message, turn.now, message_id)
            if held.adviser is None:
                await self._run(turn, held)
            return await asyncio.to_thread(self._save, turn, held, received)
        except BaseException:
            await asyncio.to_thread(self.shop.store.conversations.release, held)
            raise
        finally:
            renewal.cancel()

    async def _hold(self, conversation_id: str, message_id: str | None) -> Held | Reply:
        """The conversation once it is free or, if that message was answered by then, its reply."""
        for _ in range(int(_LONGEST_WAIT_SECONDS / _POLL_SECONDS)):
            if outcome := await asyncio.to_thread(self._try_to_hold, conversation_id, message_id):
                return outcome
            await asyncio.sleep(_POLL_SECONDS)
        raise ConversationBusy(conversation_id)

    def _try_to_hold(self, conversation_id: str, message_id: str | None) -> Held | Reply | None:
        conversations = self.shop.store.conversations
        held = conversations.hold(conversation_id, self.shop.clock())
        if held is None or not message_id:
            return held
        exchange = conversations.exchange(held.id, message_id)
        if not exchange:
            return held
        conversations.release(held)
        last = exchange[-1]
        return Reply.from_json(last.details) if last.author is Author.ASSISTANT else Reply("", held.adviser)

    async def _keep(self, held: Held) -> None:
        """A short lease, renewed while the turn lasts, frees the conversation soon after a crash."""
        while True:
            await asyncio.sleep(LEASE.total_seconds() / 3)
            await asyncio.to_thread(self.shop.store.conversations.renew, held, self.shop.clock())

    async def _run(self, turn: Turn, held: Held) -> None:
        message = types.Content(role="user", parts=[types.Part(text=turn.message)])
        with self._sessions.lend(turn, held.state) as session:
            events = self._runner.run_async(user_id=session.user_id, session_id=session.id, new_message=message)
            async with aclosing(events):
                async for _ in events:
                    pass
        if not turn.reply:
            conclude(turn)

    def _save(self, turn: Turn, held: Held, received: Message) -> Reply:
        store, now = self.shop.store, self.shop.clock()
        reply = Reply.of(turn)
        state = turn.state.model_dump(mode="json") if held.adviser is None else held.state
        with store.database.transaction() as connection:
            adviser = store.conversations.save(connection, held, state, now) or held.adviser
            # An adviser may have taken over during the turn. Even then, a stored order is announced.
            speaks = adviser is None or turn.stored_order
            if speaks:
                answers = [Message(Author.ASSISTANT, reply.text, now, received.message_id, reply.to_json())]
            else:
                warnings = [step.text for step in block_cards(turn) or () if isinstance(step, Report)]
                answers = [Message(Author.NOTICE, warning, now) for warning in warnings]
            add_messages(connection, held.id, [received, *answers])
            outcomes = [(report.code, report.data) for report in turn.shown]
            record_turn(connection, held.id, outcomes, (turn.usage.calls, turn.usage.tokens), now)
        if not speaks and turn.proposed:
            store.proposals.void(held.id)  # Nobody was shown it.
        return reply if speaks else Reply("", adviser)


def _chosen_tools(added: Sequence[Tool | Callable[..., Any]], shop_tools: bool, model: BaseLlm) -> list[Tool]:
    tools = [*(SHOP_TOOLS if shop_tools else ()), *(t if isinstance(t, Tool) else Tool(t) for t in added)]
    if len({tool.name for tool in tools}) < len(tools):
        raise SetupError("Two tools have the same name: rename one.")
    if model.model == EMBEDDED and (added or not shop_tools):
        problem = "Added tools need a language model, and only the embedded engine is set: set ATELIER_SON_MODEL."
        if not shop_tools:
            raise SetupError(problem)
        logger.warning(problem)
    return tools
