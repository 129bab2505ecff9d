"""Detects and converts through the C interface: with_ctypes.py libautoconv.so FILE"""

import ctypes
import errno
import sys
from ctypes import POINTER, byref, c_char_p, c_size_t, c_void_p
from pathlib import Path

library = ctypes.CDLL(sys.argv[1], use_errno=True)
library.autoconv_error.restype = c_char_p
library.autoconv_open.argtypes = [c_char_p, c_char_p, c_void_p]
library.autoconv_open.restype = c_void_p
Cursor, Count = POINTER(c_char_p), POINTER(c_size_t)
library.autoconv_convert.argtypes = [c_void_p, Cursor, Count, Cursor, Count]
library.autoconv_convert.restype = ctypes.c_ssize_t
library.autoconv_close.argtypes = [c_void_p]


def to_text(data: bytes) -> str:
    converter = library.autoconv_open(b"UTF-8", None, None)
    buffer = ctypes.create_string_buffer(1 << 16)
    text = bytearray()
    try:
        for chunk in (data, None):  # None ends the stream
            source, left = c_char_p(chunk), c_size_t(len(data))
            while True:
                out, room = ctypes.cast(buffer, c_char_p), c_size_t(len(buffer))
                result = library.autoconv_convert(converter, *map(byref, (source, left, out, room)))
                text += buffer.raw[: len(buffer) - room.value]
                if result >= 0:
                    break
                if ctypes.get_errno() != errno.E2BIG:
                    raise ValueError(library.autoconv_error().decode())
    finally:
        library.autoconv_close(converter)
    return text.decode()


sys.stdout.buffer.write(to_text(Path(sys.argv[2]).read_bytes()).encode())
