"""Playing a conversation through the same path as any channel, on a throwaway copy of the shop."""

import time
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import Any, TypedDict

from atelier_son.assistant import Assistant
from atelier_son.folder import throwaway_shop
from atelier_son.replay.script import Script
from atelier_son.shop.orders import Order


class PlayedTurn(TypedDict):
    """What was read from the store after a turn. Orders and tickets are those new in it."""

    reply: str
    tools: list[dict[str, Any]]
    cart: dict[str, int]
    orders: list[dict[str, Any]]
    tickets: list[str]
    model_calls: int
    ms: float


async def play(scripts: Iterable[Script], folder: Path) -> AsyncIterator[tuple[Script, list[PlayedTurn]]]:
    assistant = Assistant(throwaway_shop(folder))
    changed = False
    for script in scripts:
        if changed:  # Copying a large shop is slow, so one that took no order and no ticket serves again.
            assistant.shop = throwaway_shop(folder)
        assistant.shop.store.attempts.forget_all()
        turns = await _play_one(assistant, script)
        changed = any(turn["orders"] or turn["tickets"] for turn in turns)
        yield script, turns


async def _play_one(assistant: Assistant, script: Script) -> list[PlayedTurn]:
    store = assistant.shop.store
    conversation = assistant.start(assistant.shop.known_customer(script.customer))
    seen: set[str] = set()
    played = []
    for turn in script.turns:
        started = time.perf_counter()
        reply = await assistant.say(conversation, turn.say)
        elapsed = time.perf_counter() - started
        placed = store.orders.of_conversation(conversation)
        tickets = [ticket.number for ticket in store.tickets.of_conversation(conversation)]
        played.append(
            PlayedTurn(
                reply=reply.text,
                tools=[{"name": call.name, "args": call.args} for call in reply.calls],
                cart=store.conversations.get(conversation).state["panier"],
                orders=[_described(order) for order in placed if order.number not in seen],
                tickets=[number for number in tickets if number not in seen],
                model_calls=reply.model_calls,
                ms=round(elapsed * 1000, 1),
            )
        )
        seen.update(tickets, (order.number for order in placed))
    return played


def _described(order: Order) -> dict[str, Any]:
    return {"number": order.number, "lines": order.quote.quantities, "total": f"{order.quote.total:.2f}"}
