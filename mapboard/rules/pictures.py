"""A picture that serves as a map. Only kinds that can hold no script are taken."""

import io
import warnings

from engine.tables.problems import Unreadable

KINDS = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif", b"RIFF": "image/webp"}
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
MAX_PIXELS = 40_000_000
_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)


def media_type(picture: bytes) -> str:
    return next((kind for mark, kind in KINDS.items() if picture.startswith(mark)), "application/octet-stream")


def size_of(picture: bytes) -> tuple[int, int]:
    """In pixels, the way up that a browser shows it: a camera may store a photograph on its side."""
    from PIL import Image

    too_large = Unreadable(f"The picture is larger than the limit of {MAX_PIXELS // 1_000_000} million pixels.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(picture), formats=("PNG", "JPEG", "GIF", "WEBP")) as image,
        ):
            width, height = image.size
            if width * height <= MAX_PIXELS:
                # Decoding it, as coarsely as its kind allows, finds a file that was cut short.
                image.draft(None, (1, 1))
                image.load()
                return (height, width) if image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE else (width, height)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Unreadable("The picture is damaged, or is not a PNG, JPEG, GIF or WebP.") from None
    raise too_large
