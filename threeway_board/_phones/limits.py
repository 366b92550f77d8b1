"""How much a phone may send, how often, and over how many connections."""

import time

MB = 2**20
MESSAGE_BYTES, LIST_BYTES, PHOTO_BYTES = 64 * 1024, 20 * MB, 60 * MB
PER_SECOND, BURST = 40, 200  # requests, for each link
PAGES_PER_LINK = 12
CONNECTIONS = 200
SILENT_SECONDS = 10  # for a connection that asks for nothing
SENDING_SECONDS = 120


class Allowance:
    """A bucket of requests that fills at a steady rate."""

    def __init__(self) -> None:
        self._left, self._when = float(BURST), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._when = min(BURST, self._left + (now - self._when) * PER_SECOND), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed
