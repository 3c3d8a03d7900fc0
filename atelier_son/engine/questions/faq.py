"""What the shop's terms have to say on a request."""

from atelier_son.engine.language.requests import Request
from atelier_son.engine.scene import Scene
from atelier_son.replies.products import settings_as_faq
from atelier_son.store.search.faq import Answers, completed, is_paraphrase, look_up


def answers_to(scene: Scene, question: str) -> Answers:
    return look_up(question, completed(scene.turn.shop.faq, settings_as_faq(scene.config)))


def has_terms_for(scene: Scene, request: Request) -> bool:
    return answers_to(scene, request.text).complete


def is_in_terms(scene: Scene, request: Request) -> bool:
    """Whether the request is one of the FAQ's own questions, near enough word for word."""
    return any(is_paraphrase(request.text, entry) for entry in scene.turn.shop.faq)
