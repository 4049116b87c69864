import json
import random
import zipfile
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image, ImageCms

from engine.core import limits
from engine.models import Entry
from engine.refusals import Invalid, Refusal
from features.press import darkroom, pictures
from features.press.models import Picture
from tests.engine.likeness import archive_of, load
from tests.features.press.photographs import BLUE, RED, fetch, from_a_phone, plain, saved, send, upload
from tests.table import Table


def developed(sent):
    return Image.open(BytesIO(darkroom.develop(sent).data))


def is_near(colour, wanted):
    return all(abs(one - other) < 12 for one, other in zip(colour, wanted, strict=True))


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "PNG", "WEBP"])
def test_a_photograph_is_turned_upright_and_says_nothing_of_its_maker(kind):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    depth_map = {"save_all": True, "append_images": [Image.new("RGB", (40, 30))]} if kind == "MPO" else {}
    sent = from_a_phone(kind=kind, icc_profile=profile, comment=b"Anna", xmp=b"<x>Anna</x>", **depth_map)
    assert b"Anna" in sent
    assert b"Village hall" in sent
    kept = darkroom.develop(sent).data
    picture = Image.open(BytesIO(kept))
    assert (picture.format, picture.size) == ("JPEG", (300, 400))
    assert is_near(picture.getpixel((150, 50)), RED)
    assert is_near(picture.getpixel((150, 350)), BLUE)
    assert not any(trace in kept for trace in (b"Anna", b"Village", b"Exif", b"ICC_PROFILE"))


def test_a_large_or_grainy_photograph_is_brought_within_bounds():
    assert developed(from_a_phone((4032, 3024))).size == (960, 1280)
    grain = Image.frombytes("RGB", (1280, 800), random.Random(1).randbytes(1280 * 800 * 3))
    assert len(darkroom.develop(saved(grain, quality=95)).data) <= darkroom.MOST_BYTES_KEPT


@pytest.mark.parametrize(
    ("picture", "kind", "colour"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG", (255, 255, 255)),
        (Image.new("RGB", (9, 9), RED).quantize(), "GIF", RED),
        (Image.new("RGB", (9, 9), RED).convert("CMYK"), "JPEG", RED),
        (Image.new("I;16", (9, 9), 32768), "PNG", (128, 128, 128)),
        (Image.new("L", (4000, 1), 128), "JPEG", (128, 128, 128)),
    ],
)
def test_other_kinds_of_picture_keep_their_looks(picture, kind, colour):
    assert is_near(developed(saved(picture, kind)).getpixel((0, 0)), colour)


@pytest.mark.parametrize(
    ("make", "status", "cause"),
    [
        (lambda: b"", 400, "not a picture"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', 400, "not a picture"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(50), 400, "HEIC"),
        (lambda: from_a_phone()[:-900], 400, "damaged"),
        (lambda: saved(Image.new("1", (6000, 5000)), "PNG"), 413, "25 megapixels"),
        (lambda: bytes(darkroom.MOST_BYTES_SENT + 1), 413, "at most 20 MB"),
    ],
)
def test_what_is_no_picture_or_too_large_is_refused_with_the_cause(times, make, status, cause):
    answer = send(times, make())
    assert answer.status_code == status
    assert cause in answer.text
    assert ("picture:refused" in answer["HX-Trigger"], answer["HX-Reswap"]) == (True, "outerHTML")
    assert not Picture.objects.exists()


def test_a_program_sends_the_file_as_the_body(table, times):
    def sent(data):
        address, token = f"/api/v1/games/{table.game.slug}/pictures/new", f"Bearer {times.seat.token}"
        return Client().post(address, data, "image/jpeg", headers={"Authorization": token}).json()

    assert sent(from_a_phone()) == {"picture": upload(times), "width": 300, "height": 400}
    assert sent(b"%PDF")["error"]["message"] == darkroom.NO_PICTURE


def test_the_page_is_told_of_a_refusal_unless_it_should_try_again(table, times, monkeypatch):
    assert "not a picture" in times.browser.post(f"{times.seat.path}pictures/new").text
    assert "only looking" in send(table.control, plain(1), "as/times/pictures/new?outlet=times").text
    monkeypatch.setattr(limits, "WRITE_BURST", 0)
    hasty = send(times, plain(1))
    assert (hasty.status_code, "HX-Trigger" in hasty, "HX-Reswap" in hasty) == (429, False, False)
    assert not Picture.objects.exists()


def test_a_picture_is_its_outlets_alone_until_it_is_in_print(table, times):
    picture, seats = upload(times), (times, table.control, table.globe, table.france, table.hall)

    def answers():
        return [fetch(seat, picture).status_code for seat in seats]

    assert answers() == [200, 200, 404, 404, 404]
    assert [send(seat, plain(1)).status_code for seat in (table.france, table.hall)] == [403, 403]
    with pytest.raises(Invalid):
        table.globe.do("press.publish", headline="Stolen", picture=picture)
    times.do("press.publish", headline="Scoop", picture=picture)
    assert answers() == [200] * 5
    assert table.hall.api("get", f"pictures/{picture}").content == fetch(times, picture).content
    assert len(json.dumps(Entry.objects.filter(game=table.game).latest("number").changes)) < 1000
    times.do("press.withdraw", story=1)
    assert answers() == [200, 200, 404, 404, 404]


def test_pictures_are_capped_and_those_never_used_make_way(table, times, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_LOOSE", 2)
    monkeypatch.setattr(pictures, "MOST_FOR_AN_OUTLET", 2)
    times.do("press.draft", headline="One", picture=(used := upload(times, plain(0))))
    loose = [upload(times, plain(shade)) for shade in (50, 100, 150, 150)]
    assert set(Picture.objects.values_list("digest", flat=True)) == {used, *loose[1:]}
    times.do("press.draft", headline="Two", picture=loose[1])
    with pytest.raises(Refusal, match="2 pictures"):
        times.do("press.draft", headline="Three", picture=loose[2])
    assert "2 pictures" in send(times, plain(200)).text
    assert send(table.globe, plain(200)).status_code == 200


def test_an_archive_keeps_the_pictures_and_notices_one_that_was_altered(table, times):
    times.do("press.publish", headline="Scoop", picture=(printed := upload(times)))
    times.do("press.draft", headline="Next", picture=(drafted := upload(times, plain(9))))
    archive = archive_of(table)
    copy = Table.at(load(archive).game)
    assert fetch(copy.hall, printed).content == fetch(table.hall, printed).content
    assert [fetch(seat, drafted).status_code for seat in (copy.times, copy.hall)] == [200, 404]
    with zipfile.ZipFile(BytesIO(archive)) as whole, zipfile.ZipFile(altered := BytesIO(), "w") as other:
        for name in whole.namelist():
            other.writestr(name, b"<script>" if name.endswith(printed) else whole.read(name))
    with pytest.raises(Invalid, match="has been altered"):
        load(altered.getvalue())
    assert Picture.objects.count() == 4
