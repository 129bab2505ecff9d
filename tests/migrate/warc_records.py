"""Writes, reads and checks WARC records with Python's library, and none of the product's code."""

import base64
import gzip
import hashlib
import http.client
import io
import re
import subprocess
import uuid
from dataclasses import dataclass
from pathlib import Path

DATE = "2008-05-01T12:00:00Z"


def sha1(content: bytes) -> str:
    return "sha1:" + base64.b32encode(hashlib.sha1(content).digest()).decode()


def record(kind: str, uri: str, block: bytes, **more: str) -> bytes:
    name = uuid.uuid5(uuid.NAMESPACE_URL, kind + uri + sha1(block))
    fields = {
        "Type": kind,
        "Target-URI": uri,
        "Date": DATE,
        "Record-ID": f"<{name.urn}>",
        "Block-Digest": sha1(block),
        **{key.replace("_", "-"): value for key, value in more.items()},
    }
    head = "".join(f"WARC-{key}: {value}\r\n" for key, value in fields.items())
    head += f"Content-Type: application/http\r\nContent-Length: {len(block)}\r\n"
    return f"WARC/1.0\r\n{head}\r\n".encode() + block + b"\r\n\r\n"


def http_head(*lines: str, status: int = 200, media: str = "text/html; charset=gb2312") -> bytes:
    return "\r\n".join([f"HTTP/1.1 {status} OK", f"Content-Type: {media}", *lines, "", ""]).encode()


def response(uri: str, body: bytes, head: bytes = http_head(), **more: str) -> bytes:
    return record("response", uri, head + body, Payload_Digest=sha1(body), **more)


def chunked(body: bytes, size: int = 7) -> bytes:
    pieces = [body[at : at + size] for at in range(0, len(body), size)] + [b""]
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces)


def members(*records: bytes) -> bytes:
    return b"".join(gzip.compress(one, 1, mtime=0) for one in records)


def fields_of(head: bytes) -> dict[str, str]:
    pairs = (line.partition(":") for line in head.decode("latin-1").split("\n")[1:])
    return {name.strip().lower(): value.strip() for name, _, value in pairs}


def split_head(message: bytes) -> tuple[dict[str, str], bytes]:
    head, *rest = re.split(rb"\n\r*\n", message, maxsplit=1)
    return fields_of(head), b"".join(rest)


@dataclass
class Record:
    raw: bytes
    fields: dict[str, str]
    block: bytes

    def __getitem__(self, name: str) -> str:
        return self.fields.get(f"warc-{name}", "")

    @property
    def http(self) -> dict[str, str]:
        return split_head(self.block)[0]

    @property
    def body(self) -> bytes:
        is_http = self.fields.get("content-type", "").startswith("application/http")
        return split_head(self.block)[1] if is_http else self.block

    def unchunked(self) -> bytes:
        """The body as Python's HTTP client reads it."""

        class Socket:
            def makefile(_, mode: str) -> io.BytesIO:
                return io.BytesIO(self.block)

        reply = http.client.HTTPResponse(Socket())  # type: ignore[arg-type]
        try:
            reply.begin()
            return reply.read() if reply.chunked else self.body
        except http.client.HTTPException:
            return self.body


def read(source: Path | bytes) -> list[Record]:
    """Strict about framing: a record is followed by two CRLF and then another, or the end."""
    data = source if isinstance(source, bytes) else source.read_bytes()
    if data.startswith(b"\x1f\x8b"):
        data = gzip.decompress(data)
    elif data.startswith(b"\x28\xb5\x2f\xfd"):
        data = subprocess.run(["zstd", "-dc"], input=data, capture_output=True, check=True).stdout
    records, at = [], 0
    while at < len(data):
        head = re.compile(rb"WARC/\d\.\d+\r*\n.*?\n\r*\n", re.DOTALL).match(data, at)
        assert head, f"no record at {at}"
        fields = fields_of(head[0])
        end = head.end() + int(fields["content-length"])
        assert data[end : end + 4] == b"\r\n\r\n", f"the record at {at} has a wrong length"
        records.append(Record(data[at : end + 4], fields, data[head.end() : end]))
        at = end + 4
    return records


def matches(stated: str, content: bytes) -> bool:
    algorithm, _, value = stated.partition(":")
    actual = hashlib.new(algorithm.replace("-", ""), content).digest()
    spellings = (base64.b32encode, base64.b16encode, base64.b64encode, base64.urlsafe_b64encode)
    return any(value.upper() == spell(actual).decode().upper() for spell in spellings)


def wrong_digests(one: Record) -> list[str]:
    wrong = []
    if one["block-digest"] and not matches(one["block-digest"], one.block):
        wrong.append("block")
    stated = one["payload-digest"] if one["type"] != "revisit" else ""
    if stated and not matches(stated, one.body) and not matches(stated, one.unchunked()):
        wrong.append("payload")
    return wrong
