"""An uploaded image to lay under the squares."""

import ctypes
import math
import platform
import struct
from functools import lru_cache
from io import BytesIO

from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, PngImagePlugin, UnidentifiedImageError

from bot.grid.geometry import Area
from bot.refusal import Refusal
from bot.ui.map_image.style import FLOOR

MOST_MEGAPIXELS = 40
LONGEST_SIDE = 16_383
DECODING_MEGABYTES = 120
"""What decoding one image may take, on top of the bot's own 150."""
_KEPT_SIDE = 1560
_PIXELS_IN_A_STRIP = 500_000
_M_MMAP_THRESHOLD = -3

# Pillow spends memory on both while it only opens a file: on a GIF's first frame, and on a PNG's compressed text.
Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS * 1_000_000
PngImagePlugin.MAX_TEXT_MEMORY = 2 * PngImagePlugin.MAX_TEXT_CHUNK


def prepare_background(upload: bytes) -> bytes:
    """The image as a JPEG of a size that is quick to draw from, with none of the upload's metadata."""
    _keep_no_large_blocks()
    try:
        with Image.open(BytesIO(upload), formats=("PNG", "JPEG", "WEBP", "GIF")) as opened:
            _check_size(opened)
            image = _shrunk(opened)
            image.getexif()[ExifTags.Base.Orientation] = opened.getexif().get(ExifTags.Base.Orientation, 1)
    except Image.DecompressionBombError:
        raise Refusal(f"That image has more than {MOST_MEGAPIXELS} megapixels. Scale it down first.") from None
    except UnidentifiedImageError:
        raise Refusal("That file is not a PNG, JPEG, WebP or GIF image.") from None
    except (OSError, SyntaxError, ValueError, struct.error):
        raise Refusal("That image is damaged or cut short, and cannot be read.") from None
    kept = BytesIO()
    ImageOps.exif_transpose(image).save(kept, "JPEG", quality=85)
    return kept.getvalue()


def _keep_no_large_blocks() -> None:
    """Left to itself, glibc keeps what one decoder frees, and the next may have no use for it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1 << 20)


def most_megapixels(image: Image.Image) -> int:
    """The limit on the size of an image that is stored as this one is."""
    return min(MOST_MEGAPIXELS, int(DECODING_MEGABYTES / _bytes_to_decode_a_pixel(image)))


def _bytes_to_decode_a_pixel(image: Image.Image) -> float:
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        # One of several scans keeps two bytes for each sample. The picture itself is decoded at a quarter of its area.
        samples = [across * down for _, across, down, _ in image.layer]
        return 2 * sum(samples) / max([1, *samples]) + 1
    if image.format == "WEBP":
        # The decoder's two canvases, the bytes that it returns, and the picture.
        return 16
    return 2 if image.mode in ("1", "L", "P") else 4


def _check_size(image: Image.Image) -> None:
    megapixels, most = image.width * image.height / 1_000_000, most_megapixels(image)
    if megapixels > most:
        raise Refusal(
            f"That image has {math.ceil(megapixels)} megapixels, and the most for a {image.format} of its kind is "
            f"{most}. Scale it down first: {_KEPT_SIDE:,} pixels across is all that is kept."
        )
    if max(image.size) > LONGEST_SIDE:
        raise Refusal(f"That image has a side of more than {LONGEST_SIDE:,} pixels. Scale it down first.")


def _shrunk(image: Image.Image) -> Image.Image:
    """Laid on the floor's colour and scaled down, a strip at a time so that no second copy of the whole is made."""
    scale = min(1, _KEPT_SIDE / max(image.size))
    width, height = (max(1, round(side * scale)) for side in image.size)
    image.draft("RGB", (width, height))
    shrunk, step = Image.new("RGB", (width, height)), image.height / height
    rows, margin = max(1, int(_PIXELS_IN_A_STRIP / image.width / step)), math.ceil(2 * step)
    for row in range(0, height, rows):
        end = min(row + rows, height)
        top, bottom = max(0, int(row * step) - margin), min(image.height, math.ceil(end * step) + margin)
        strip = image.crop((0, top, image.width, bottom)).convert("RGBA")
        flat = Image.new("RGB", strip.size, FLOOR)
        flat.paste(strip, mask=strip)
        box = (0, row * step - top, flat.width, min(end * step - top, flat.height))
        shrunk.paste(flat.resize((width, end - row), box=box), (0, row))
    return shrunk


@lru_cache(maxsize=4)
def backdrop(background: bytes, columns: int, rows: int, crop: Area, cell: int) -> Image.Image:
    """The part under a crop, with the whole image stretched over the whole map. It is shared, so leave it as it is."""
    with Image.open(BytesIO(background), formats=("JPEG",)) as image:
        image.draft("RGB", (columns * cell * 3 // 4, rows * cell * 3 // 4))
        across, down = image.width / columns, image.height / rows
        right, bottom = (
            min((crop.left + crop.width) * across, image.width),
            min((crop.top + crop.height) * down, image.height),
        )
        box = (crop.left * across, crop.top * down, right, bottom)
        return image.resize((crop.width * cell, crop.height * cell), Image.Resampling.BILINEAR, box)
