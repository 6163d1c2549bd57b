"""The largest image of each kind is decoded within the memory set aside for it, and a larger one is not decoded."""

import math
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFile, PngImagePlugin

from bot.refusal import Refusal
from bot.ui.map_image.backgrounds import LONGEST_SIDE, most_megapixels, prepare_background

SPARE_MB = 150
"""Of 300, when the bot itself holds its most."""
MEASURE = r"""
import re, sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from bot.ui.map_image import prepare_background

def peak():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024

before = peak()
with ThreadPoolExecutor(1) as thread:
    for file in sys.argv[1:] * 2:
        thread.submit(prepare_background, Path(file).read_bytes()).result()
print(peak() - before)
"""
KINDS = {
    "webp": ("WEBP", "RGBA", {"method": 0}, 7),
    "lossless webp": ("WEBP", "RGBA", {"lossless": True, "method": 0}, 7),
    "png": ("PNG", "RGBA", {"compress_level": 1}, 30),
    "palette png": ("PNG", "P", {"transparency": 0}, 40),
    "gif": ("GIF", "P", {"transparency": 0, "disposal": 2, "optimize": False}, 40),
    "jpeg": ("JPEG", "RGB", {"progressive": True}, 30),
    "full-colour jpeg": ("JPEG", "RGB", {"progressive": True, "subsampling": 0}, 17),
    "cmyk jpeg": ("JPEG", "CMYK", {"progressive": True}, 13),
    "grey jpeg": ("JPEG", "L", {"progressive": True}, 40),
}


def saved(kind, size):
    form, mode, options, _ = KINDS[kind]
    Image.new(mode, size, 7).save(file := BytesIO(), form, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_has_the_limit_that_the_manual_gives(kind):
    assert most_megapixels(Image.open(BytesIO(saved(kind, (8, 8))))) == KINDS[kind][-1]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("kinds", [["webp"], pytest.param(list(KINDS), marks=pytest.mark.soak)])
def test_the_largest_images_fit_in_memory_one_after_another(kinds, tmp_path):
    for kind in kinds:
        side = math.isqrt(KINDS[kind][-1] * 1_000_000)
        (tmp_path / kind).write_bytes(saved(kind, (side, side)))
    command = [sys.executable, "-c", MEASURE, *(tmp_path / kind for kind in kinds)]
    grown = float(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    print(f"{grown:.0f} MB")
    assert grown < SPARE_MB


@pytest.mark.parametrize(
    ("kind", "size", "reason"),
    [("webp", (2700, 2700), "8 megapixels, and the most for a WEBP"), ("png", (1, LONGEST_SIDE + 1), "a side of")],
)
def test_a_larger_one_is_refused_undecoded(kind, size, reason, monkeypatch):
    upload = saved(kind, size)
    monkeypatch.delattr(ImageFile.ImageFile, "load_prepare")
    with pytest.raises(Refusal, match=reason):
        prepare_background(upload)


def test_a_png_cannot_unpack_into_pages_of_text():
    notes = PngImagePlugin.PngInfo()
    for number in range(5):
        notes.add_text(str(number), "x" * 1_000_000, zip=True)
    Image.new("RGB", (8, 8)).save(file := BytesIO(), "PNG", pnginfo=notes)
    with pytest.raises(Refusal, match="image"):
        prepare_background(file.getvalue())


def test_the_strips_leave_no_seams():
    whole = Image.radial_gradient("L").resize((2300, 1700)).convert("RGB")
    whole.save(file := BytesIO(), "PNG", compress_level=1)
    kept = Image.open(BytesIO(prepare_background(file.getvalue())))
    assert kept.size == (1560, 1153)
    assert ImageChops.difference(kept, whole.resize(kept.size)).convert("L").getextrema()[1] < 6
