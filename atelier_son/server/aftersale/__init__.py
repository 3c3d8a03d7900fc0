"""After the sale: the payment and withdrawal pages, the payment webhook, and the work between requests."""

from fastapi import APIRouter

from atelier_son.server.aftersale import payment, withdrawal
from atelier_son.server.aftersale.background import run_background

__all__ = ["router", "run_background"]

router = APIRouter(include_in_schema=False)
router.include_router(payment.router)
router.include_router(withdrawal.router)
