"""Pickles with a version. `docs/formats.md` describes them."""

import pickle
from typing import Any

VERSION = 2


class Stored:
    """It pickles as a dictionary of plain values, which later releases read."""

    def _state(self) -> dict[str, Any]:
        return vars(self)

    def _restore(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def _version(self) -> int:
        """The first that can hold it, so that earlier releases open what they can."""
        return 1

    def __getstate__(self) -> dict[str, Any]:
        return {"version": self._version(), **self._state()}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        state = dict(stored)
        if (version := state.pop("version")) > VERSION:
            raise pickle.UnpicklingError(f"this pickle has version {version}, which needs a later release of sumgrid")
        self._restore(state)
