"""The proposals shown to customers, and the consent spent on them."""

from dataclasses import asdict, fields

import sqlalchemy as sa

from atelier_son.shop.consent import Consent, Proposal
from atelier_son.store.columns import Moment, metadata, text
from atelier_son.store.database import Database

proposals = sa.Table(
    "proposals",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("conversation_id", sa.Text, nullable=False, index=True),
    text("action"),
    sa.Column("arguments", sa.JSON, nullable=False),
    sa.Column("terms", sa.JSON, nullable=False),
    text("summary"),
    sa.Column("shown_at", Moment, nullable=False, index=True),
    sa.Column("shown_in_turn", sa.Integer, nullable=False),
    sa.Column("spent", sa.Boolean, nullable=False),
)


class Proposals:
    """A conversation has at most one proposal that waits. One that is void is deleted, so nothing can revive it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, proposal: Proposal) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete_waiting(proposal.conversation_id))
            connection.execute(proposals.insert(), asdict(proposal))

    def get(self, proposal_id: str, conversation_id: str) -> Proposal | None:
        query = sa.select(*(proposals.c[field.name] for field in fields(Proposal)))
        row = self._database.row(query.filter_by(id=proposal_id, conversation_id=conversation_id))
        return Proposal(**row._asdict()) if row else None

    def void(self, conversation_id: str) -> None:
        self._database.change(delete_waiting(conversation_id))

    def spend(self, consent: Consent) -> bool:
        """For an action outside the store, which must be marked as done before it is tried."""
        with self._database.transaction() as connection:
            return spend(connection, consent)


def spend(connection: sa.Connection, consent: Consent) -> bool:
    """Uses the consent up. Of all the callers that try, in any process, one gets `True`."""
    waiting = proposals.update().filter_by(id=consent.proposal.id, spent=False)
    return connection.execute(waiting.values(spent=True)).rowcount == 1


def delete_waiting(conversation_id: str) -> sa.Delete:
    return proposals.delete().filter_by(conversation_id=conversation_id, spent=False)
