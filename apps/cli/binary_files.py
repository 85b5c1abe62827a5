"""Binary models put together byte by byte, so that no fault of our writer can hide one."""

import struct
from collections.abc import Sequence
from pathlib import Path

ZSTD_BLOCK_SIZE = 128 << 10


def u32(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def sized(*strings: bytes) -> bytes:
    return b"".join(u32(len(string)) + string for string in strings)


def words(numbers: Sequence[int], size: int = 4) -> bytes:
    """An interleaved array: every first byte, then every second, and so on."""
    rows = b"".join(number.to_bytes(size, "big") for number in numbers)
    return b"".join(rows[plane::size] for plane in range(size))


def integers(numbers: Sequence[int], size: int = 4) -> bytes:
    return words([2 * number if number >= 0 else -2 * number - 1 for number in numbers], size)


def referents(numbers: Sequence[int]) -> bytes:
    return integers([after - before for before, after in zip([0, *numbers], numbers, strict=False)])


def chunk(name: bytes, payload: bytes) -> bytes:
    return name + u32(0, len(payload), 0) + payload


def compressed_chunk(name: bytes, body: bytes, declared_size: int) -> bytes:
    return name + u32(len(body), declared_size, 0) + body


def lz4_literals(payload: bytes) -> bytes:
    """For 15 to 269 bytes."""
    return bytes([0xF0, len(payload) - 15]) + payload


def zstd_frame(start: bytes, zero_count: int = 0) -> bytes:
    """`start` and then so many zeros, in a frame that does not state its size."""

    def header(size: int, kind: int, is_last: bool = False) -> bytes:
        return (size << 3 | kind << 1 | is_last).to_bytes(3, "little")

    sizes = [min(ZSTD_BLOCK_SIZE, zero_count - at) for at in range(0, zero_count, ZSTD_BLOCK_SIZE)]
    runs = b"".join(header(size, 1) + b"\0" for size in sizes)
    return b"\x28\xb5\x2f\xfd\0\x38" + header(len(start), 0) + start + runs + header(0, 0, True)


def instances(class_name: bytes, ids: Sequence[int], class_id: int = 0) -> bytes:
    head = u32(class_id) + sized(class_name) + b"\0" + u32(len(ids))
    return chunk(b"INST", head + referents(ids))


def parents(ids: Sequence[int], parent_ids: Sequence[int]) -> bytes:
    return chunk(b"PRNT", b"\0" + u32(len(ids)) + referents(ids) + referents(parent_ids))


def roots(class_name: bytes, ids: Sequence[int] = (0,)) -> bytes:
    return instances(class_name, ids) + parents(ids, [-1] * len(ids))


def column(name: bytes, type_id: int, values: bytes, class_id: int = 0) -> bytes:
    return chunk(b"PROP", u32(class_id) + sized(name) + bytes([type_id]) + values)


def names(*each: bytes) -> bytes:
    return column(b"Name", 0x01, sized(*each))


def shared_strings(*strings: bytes) -> bytes:
    entries = b"".join(bytes(16) + sized(string) for string in strings)
    return chunk(b"SSTR", u32(0, len(strings)) + entries)


def write(path: str, *chunks: bytes, class_count: int = 0, instance_count: int = 0) -> str:
    header = b"<roblox!\x89\xff\r\n\x1a\n\0\0" + u32(class_count, instance_count, 0, 0)
    Path(path).write_bytes(header + b"".join(chunks) + chunk(b"END\0", b"</roblox>"))
    return path
