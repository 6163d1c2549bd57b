"""Draws a card's picture without holding up the event loop."""

import asyncio
import importlib
import logging
from collections.abc import Callable
from contextlib import suppress

from bot.refusal import Refusal
from bot.storage.blobs import Blobs
from bot.storage.errors import Damaged
from bot.ui.layout import Upload
from bot.views.card import Picture

log = logging.getLogger(__name__)


def _draw(view: bytes, background: bytes | None) -> Upload:
    # Imported late: a bot whose tables use no map never loads Pillow.
    upload: Upload = importlib.import_module("bot.ui.map_image").draw(view, background)
    return upload


def _draw_chart(view: bytes) -> Upload:
    upload: Upload = importlib.import_module("bot.ui.chart_image").draw(view)
    return upload


async def drawn(
    picture: Picture | None, blobs: Blobs, guild: int, on_lost_background: Callable[[], object]
) -> Upload | None:
    """The picture as a file, or None if it cannot be drawn, as the card and its buttons matter more."""
    if picture is None:
        return None
    try:
        if picture.kind == "chart":
            return await asyncio.to_thread(_draw_chart, picture.view)
        background = None
        if picture.background:
            with suppress(Damaged):
                background = await blobs.get(guild, picture.background)
            if background is None:
                on_lost_background()
        return await asyncio.to_thread(_draw, picture.view, background)
    except Refusal as refusal:
        log.warning("A picture was left out: %s", refusal)
    except Exception:
        log.exception("A picture could not be drawn")
    return None
