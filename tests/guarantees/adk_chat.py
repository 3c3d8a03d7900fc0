"""A caller of ADK's runner, who can set state, invent events and read every event that comes back."""

from google.adk.agents.run_config import RunConfig, StreamingMode
from google.adk.runners import InMemoryRunner
from google.genai import types

from atelier_son import agent
from atelier_son.sessions import AdkSessions
from atelier_son.settings import Settings


class AdkChat:
    def __init__(self, folder, model, loop, *, plugin=True, state=None, user="C-001"):
        app = agent.build_app(model, AdkSessions(Settings.load(folder)).turn_for)
        self.runner = InMemoryRunner(app=app) if plugin else InMemoryRunner(agent=app.root_agent)
        self.run = loop.run
        self._key = {"app_name": self.runner.app_name, "user_id": user}
        self._key["session_id"] = self.run(self.runner.session_service.create_session(**self._key, state=state)).id
        self.events = []

    def say(self, *parts, **options):
        return self.run(self.send(*parts, **options))

    async def send(self, *parts, state=None, stream=False):
        """Returns all the text that came back, fragments and thoughts included."""
        events = self.runner.run_async(
            user_id=self._key["user_id"],
            session_id=self._key["session_id"],
            new_message=types.UserContent(list(parts)),
            state_delta=state,
            run_config=RunConfig(streaming_mode=StreamingMode.SSE if stream else StreamingMode.NONE),
        )
        self.events = events = [event async for event in events]
        return "".join(part.text or "" for event in events if event.content for part in event.content.parts)

    def append(self, event):
        self.run(self.runner.session_service.append_event(self.session, event))

    @property
    def session(self):
        return self.run(self.runner.session_service.get_session(**self._key))
