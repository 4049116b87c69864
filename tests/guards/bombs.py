"""Small files that unpack to huge ones, made without ever holding the huge ones."""

import bz2
import io
import struct
import zipfile
import zlib
from dataclasses import dataclass

MB = 1024**2


@dataclass(frozen=True)
class Packed:
    data: bytes
    size: int
    crc: int = 0
    method: int = zipfile.ZIP_DEFLATED


def swollen(unit, megabytes, *, head=b"", tail=b"", declared=None):
    """`unit` over and over. Its checksum is right unless it is too large for anything to read to its end."""
    block = unit * (MB // len(unit))
    data = _deflated(head) + _deflated(block) * megabytes + _deflated(tail, zlib.Z_FINISH)
    crc = zlib.crc32(head)
    for _ in range(megabytes if megabytes < 200 else 0):
        crc = zlib.crc32(block, crc)
    return Packed(data, declared or len(head) + len(block) * megabytes + len(tail), zlib.crc32(tail, crc))


def by_bzip2():
    return Packed(bz2.compress(bytes(MB)), 100, method=zipfile.ZIP_BZIP2)


def zip_of(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(member := zipfile.ZipInfo(name), content.data if isinstance(content, Packed) else content)
            if isinstance(content, Packed):
                # A reader believes the directory, which is written last.
                member.compress_type, member.file_size, member.CRC = content.method, content.size, content.crc
    return stream.getvalue()


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def crowded(count):
    """A zip whose directory lists one empty file this many times."""
    body, directory = zip_of({"a": b""}).split(b"PK\x01\x02")
    listing, end = directory.split(b"PK\x05\x06")
    listings = (b"PK\x01\x02" + listing) * count
    return body + listings + b"PK\x05\x06" + end[:8] + struct.pack("<I", len(listings)) + end[12:]


def blank_png(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    pixels = b"\x78\x9c" + _deflated(bytes(MB)) * (side * side * 4 // MB + 1)
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def _deflated(data, ending=zlib.Z_FULL_FLUSH):
    packer = zlib.compressobj(6, wbits=-15)
    return packer.compress(data) + packer.flush(ending)
