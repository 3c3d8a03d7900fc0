"""After the sale: the payment and withdrawal pages, and the payment webhook."""

from fastapi import APIRouter

from atelier_son.server.aftersale import payment, withdrawal

router = APIRouter(include_in_schema=False)
router.include_router(payment.router)
router.include_router(withdrawal.router)
