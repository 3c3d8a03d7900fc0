"""How an outside service fails. The message is French, for the back office, and holds nothing about the customer."""


class TryAgain(Exception):
    """The service is down, slow or badly set up, so other errands would fail too."""


class Postponed(TryAgain):
    """The service works, and cannot take this errand for now."""


class FailedForGood(Exception):
    """The service refuses this errand, and would refuse it again."""
