"""A run's text as a picture, for the clients of Gymnasium that record or ask for one."""

import textwrap

import numpy as np
from numpy.typing import NDArray

_SIZE = 640, 256  # pixels across and down, which video encoders can take
_COLUMNS = 80


def picture_of(text: str) -> NDArray[np.uint8]:
    from PIL import Image, ImageDraw

    lines = (textwrap.fill(line, _COLUMNS, subsequent_indent="    ") for line in text.splitlines())
    image = Image.new("RGB", _SIZE, "white")
    ImageDraw.Draw(image).text((12, 12), "\n".join(lines), "black", spacing=6, font_size=14)
    return np.array(image)
