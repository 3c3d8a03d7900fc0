"""The chat's API."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated, Any
from weakref import WeakValueDictionary

from fastapi import APIRouter, HTTPException, Query, Request, Security
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from atelier_son.assistant import Assistant
from atelier_son.replies import web as replies
from atelier_son.server.actions import NewMessage, Opening, Said
from atelier_son.server.context import address_of, is_local
from atelier_son.server.feed import Feed
from atelier_son.server.limits import RateLimit
from atelier_son.server.settings import ServerSettings
from atelier_son.server.tokens import TOKEN_LIFE, ConversationTokens, Identity, read_identity
from atelier_son.server.views import Access, Answer, Entry, ShopView, Transcript
from atelier_son.shop.quota import Quota
from atelier_son.turn import State

LARGEST_BODY = 64 * 1024

Bearer = Annotated[HTTPAuthorizationCredentials | None, Security(HTTPBearer(auto_error=False))]


class ChatApi:
    def __init__(self, assistant: Assistant, secret: str, settings: ServerSettings, feed: Feed) -> None:
        self._assistant, self._shop, self._secret, self._feed = assistant, assistant.shop, secret, feed
        self._conversations = assistant.shop.store.conversations
        self._tokens = ConversationTokens(secret)
        self._by_address = RateLimit(self._shop, "calls-from", settings.address_rate)
        self._by_conversation = RateLimit(self._shop, "messages-in", settings.conversation_rate)
        self._a_day = settings.address_quota
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def router(self) -> APIRouter:
        routes: list[tuple[str, str, Callable[..., Awaitable[Any]]]] = [
            ("POST", "/api/conversations", self.open_conversation),
            ("POST", "/api/conversations/{id}/messages", self.send_message),
            ("GET", "/api/conversations/{id}/messages", self.read_messages),
            ("POST", "/api/conversations/latest", self.resume_conversation),
            ("GET", "/api/shop", self.describe_shop),
        ]
        router = APIRouter()
        for method, path, endpoint in routes:
            router.add_api_route(path, endpoint, methods=[method], max_body_size=LARGEST_BODY)
        return router

    async def open_conversation(self, request: Request, opening: Opening | None = None) -> Access:
        """Opens a conversation, for a guest or for the customer whom the site's token names."""
        await self._admit(request)
        customer_id, state = None, {}
        if opening and opening.identity is not None:
            identity = self._identify(opening)
            customer_id, state = identity.customer_id, State(coordonnees=identity.contact).model_dump(mode="json")
        return self._access(await asyncio.to_thread(self._conversations.start, customer_id, self._shop.clock(), state))

    async def send_message(self, request: Request, id: str, bearer: Bearer, message: NewMessage) -> Answer:
        """Answers a message or an action, after any turn under way in the conversation."""
        await self._enter(request, id, bearer)
        await self._by_conversation.admit(id)
        message_id = self._tokens.digest(message.message_id) if message.message_id else None
        quota = None if is_local(request) else Quota(self._visitor(request), self._a_day)
        # The lease is what keeps turns apart. This keeps a burst in order, and spares the store its polling.
        async with self._queues.setdefault(id, asyncio.Lock()):
            action = message.action
            said = await asyncio.to_thread(action.said, self._shop, id) if action else Said(message.text or "")
            reply = await self._assistant.say(id, said.text, message_id=message_id, gesture=said.gesture, quota=quota)
        return Answer.of(reply, self._shop.config)

    async def read_messages(
        self,
        request: Request,
        id: str,
        bearer: Bearer,
        after: Annotated[int, Query(ge=0, lt=2**31, description="The id of the last message already read.")] = 0,
        wait: Annotated[float, Query(ge=0, le=30, description="How many seconds to wait for a new one.")] = 0,
    ) -> Transcript:
        """Gives the conversation's messages. Call it again and again with `wait` to hear an adviser at once."""
        await self._enter(request, id, bearer)
        transcript = await asyncio.to_thread(self._transcript, id, after)
        if transcript.messages or not wait:
            return transcript
        await self._feed.wait(id, after=after, seconds=wait)
        return await asyncio.to_thread(self._transcript, id, after)

    async def resume_conversation(self, request: Request, opening: Opening) -> Access | None:
        """Finds a signed-in customer's latest conversation of the last 30 days, from any device."""
        await self._admit(request)
        customer_id, since = self._identify(opening).customer_id, self._shop.clock() - TOKEN_LIFE
        latest = await asyncio.to_thread(self._conversations.latest_of, customer_id, since=since)
        return self._access(latest) if latest else None

    async def describe_shop(self) -> ShopView:
        """Gives what a chat needs to know of the shop."""
        return ShopView.of(self._shop.config)

    def _identify(self, opening: Opening) -> Identity:
        if identity := read_identity(opening.identity or "", self._secret):
            return identity
        raise HTTPException(401, replies.BAD_IDENTITY)

    def _access(self, conversation_id: str) -> Access:
        return Access(id=conversation_id, token=self._tokens.issue(conversation_id, self._shop.clock()))

    def _visitor(self, request: Request) -> str:
        return self._tokens.digest(address_of(request))

    async def _admit(self, request: Request) -> None:
        await self._by_address.admit(self._visitor(request))

    async def _enter(self, request: Request, conversation_id: str, bearer: Bearer) -> None:
        await self._admit(request)
        if not (bearer and self._tokens.opens(bearer.credentials, conversation_id, self._shop.clock())):
            raise HTTPException(401, replies.NO_CONVERSATION, {"WWW-Authenticate": "Bearer"})
        request.state.conversation = conversation_id  # For the log, now that it is known to be an id.

    def _transcript(self, conversation_id: str, after: int) -> Transcript:
        messages = self._conversations.transcript(conversation_id, after=after)
        entries = [Entry.of(message, self._shop.config) for message in messages]
        return Transcript(messages=entries, adviser=self._conversations.get(conversation_id).adviser)
