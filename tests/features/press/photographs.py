"""Pictures as phones make them, and sending them."""

import json
from io import BytesIO

from PIL import ExifTags, Image

RED, BLUE = (200, 30, 30), (30, 30, 200)


def saved(picture, kind="JPEG", **options):
    picture.save(stream := BytesIO(), kind, **options)
    return stream.getvalue()


def from_a_phone(size=(400, 300), kind="JPEG", **options):
    """Held upright, so it is stored on its side. Seen rightly, it is red above and blue below."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "Anna's iPhone"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"Village hall"}
    return saved(picture, kind, exif=exif, **options)


def plain(shade):
    return saved(Image.new("RGB", (16, 16), (shade, 255 - shade, 7 * shade % 256)), "PNG")


def send(player, data, address="pictures/new"):
    return player.browser.post(player.seat.path + address, {"file": BytesIO(data)})


def upload(player, data=None):
    return json.loads(send(player, data or from_a_phone())["HX-Trigger"])["picture:taken"]["picture"]


def fetch(player, digest):
    return player.browser.get(f"{player.seat.path}pictures/{digest}")
