"""Says the first argument, then "Bonjour", through each way of running the agent, and prints every span."""

import asyncio
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import ConsoleSpanExporter, SimpleSpanProcessor

from atelier_son.assistant import Assistant
from atelier_son.folder import DEMO
from tests.guarantees.adk_chat import AdkChat
from tests.support.chat import Chat
from tests.support.scripted import ScriptedLlm

if __name__ == "__main__":
    os.environ["ATELIER_SON_FAST_PATH"] = "false"
    os.environ["OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"] = "SPAN_ONLY"
    os.environ["ADK_TELEMETRY_SCHEMA_VERSION_OPT_IN"] = "1"
    provider = TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(ConsoleSpanExporter()))
    trace.set_tracer_provider(provider)
    with TemporaryDirectory() as temporary, asyncio.Runner() as loop:
        folder, model = shutil.copytree(DEMO, Path(temporary) / "shop"), ScriptedLlm()
        on_adk = (AdkChat(folder, model, loop, plugin=plugin) for plugin in (True, False))
        for chat in (Chat(Assistant(folder, model=model), "C-001", loop), *on_adk):
            chat.say(sys.argv[1])
            chat.say("Bonjour")
