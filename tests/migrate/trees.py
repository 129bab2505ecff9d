"""Builds and reads the trees that the migration's tests are about."""

import json
import os
import stat
from collections.abc import Mapping
from pathlib import Path
from typing import Any

STATE = ".autoconv-migrate"
PROSE = "这是一个关于中国历史和文化的网站，欢迎大家经常来访问我们的主页，并且留下宝贵的意见。"
TRADITIONAL = "這是一個關於台灣歷史與文化的網站，歡迎大家經常來參觀我們的首頁，並且留下寶貴的意見。"
META = '<meta http-equiv="Content-Type" content="text/html; charset=gb2312">'

Line = dict[str, Any]


def gbk(text: str) -> bytes:
    return text.encode("gb18030")


def page(body: str = "", head: str = META) -> str:
    return f"<!DOCTYPE html>\r\n<html><head>{head}</head>\r\n<body>{PROSE}\r\n{body}</body></html>"


def relabelled(text: str) -> bytes:
    return text.replace("charset=gb2312", "charset=utf-8").encode()


def build(root: Path, files: Mapping[bytes, bytes]) -> Path:
    for name, content in files.items():
        path = root / os.fsdecode(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return root


def build_gbk(root: Path, files: Mapping[str, str]) -> Path:
    return build(root, {gbk(name): gbk(text) for name, text in files.items()})


def contents(root: Path) -> dict[str, bytes]:
    """The regular files, without the migration's own."""
    return {
        str(path.relative_to(root)): path.read_bytes()
        for path in root.rglob("*")
        if path.is_file() and not path.is_symlink() and STATE not in path.parts
    }


def snapshot(root: Path) -> dict[str, tuple[int, int, bytes]]:
    """Everything, with its mode and time."""
    found = {}
    for path in [root, *root.rglob("*")]:
        status = path.lstat()
        content = path.read_bytes() if stat.S_ISREG(status.st_mode) else b""
        if path.is_symlink():
            content = os.fsencode(os.readlink(path))
        found[str(path.relative_to(root))] = (status.st_mode, status.st_mtime_ns, content)
    return found


def lines_of(report: bytes) -> list[Line]:
    return [json.loads(line) for line in report.splitlines()]


def findings(line: Line) -> list[tuple[str, int]]:
    return [(one["kind"], one.get("line", 0)) for one in line.get("findings", [])]
