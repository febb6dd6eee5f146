"""Lets the first diagnostics go out before the slow models are loaded."""

import asyncio
from collections.abc import Callable

from spellbayes.checker.checker import Checker
from spellbayes.detectors.policy import Policy
from spellbayes.lsp.connection import Connection


class Warmer:
    """Loads each policy's slow models on another thread, and calls `on_ready` when they can be used."""

    def __init__(self, connection: Connection, on_ready: Callable[[], None]) -> None:
        self._connection = connection
        self._on_ready = on_ready
        self._is_ready: dict[Policy, bool] = {}

    def usable_now(self, policy: Policy) -> Policy:
        """The policy itself once its models are loaded, and a hurried one until then."""
        # Word lists choose no model, so adding a word hides no finding for a moment.
        key = policy._replace(words=frozenset(), ignored=frozenset(), forbidden=frozenset())
        if key not in self._is_ready:
            self._is_ready[key] = False
            self._connection.spawn(self._load(key))  # It starts once the caller has sent its diagnostics.
        return policy if self._is_ready[key] else policy._replace(is_hurried=True)

    async def _load(self, policy: Policy) -> None:
        try:
            await asyncio.to_thread(Checker(policy).warm_up)
        finally:  # If it fails, so will the next check, which tells the user.
            self._is_ready[policy] = True
            self._on_ready()
