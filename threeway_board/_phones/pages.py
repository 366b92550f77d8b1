"""The pages that are open on phones. Each is always sent the newest screen, and never a backlog."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence

from aiohttp import WSCloseCode, web

_HEARTBEAT = 4.0  # seconds; a page that hears nothing for longer says that it is not connected
_PULSE = "{}"


class Pages:
    """All of it runs on the server's thread."""

    def __init__(self, links: int, counted: Callable[[list[int]], object]) -> None:
        self._open: list[dict[web.WebSocketResponse, asyncio.Event]] = [{} for _ in range(links)]
        self._screens, self._board, self._counted = [_PULSE] * links, _PULSE, counted

    def count(self, link: int) -> int:
        return len(self._open[link])

    def publish(self, screens: Sequence[str], board: str) -> None:
        self._screens, self._board = list(screens), board
        for pages in self._open:
            for news in pages.values():
                news.set()

    async def _keep_up_to_date(self, socket: web.WebSocketResponse, link: int, news: asyncio.Event) -> None:
        board = screen = ""
        with contextlib.suppress(ConnectionError):
            while True:
                news.clear()
                if board != self._board:
                    await socket.send_str(board := self._board)
                if screen != self._screens[link]:
                    await socket.send_str(screen := self._screens[link])
                try:
                    await asyncio.wait_for(news.wait(), _HEARTBEAT)
                except TimeoutError:
                    await socket.send_str(_PULSE)

    async def serve(self, request: web.Request, link: int) -> web.WebSocketResponse:
        socket, news = (
            web.WebSocketResponse(timeout=1, heartbeat=2 * _HEARTBEAT, max_msg_size=64, compress=False),
            asyncio.Event(),
        )
        await socket.prepare(request)
        self._open[link][socket] = news
        self._counted(list(map(len, self._open)))
        sending = asyncio.create_task(self._keep_up_to_date(socket, link, news))
        try:
            await socket.receive()  # a page sends nothing this way, so whatever comes ends it
        finally:
            sending.cancel()
            del self._open[link][socket]
            self._counted(list(map(len, self._open)))
        return socket

    async def close(self, links: Sequence[int]) -> None:
        sockets = [socket for link in links for socket in self._open[link]]
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY, drain=False) for socket in sockets))
