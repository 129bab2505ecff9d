"""Writes the fuzzers' first inputs: seeds.py FOLDER"""

import gzip
import sys
import zlib
from pathlib import Path

CHINESE = "今年夏天我们打算坐火车去西北，看看沙漠和雪山。\n"
PAGE = (
    '<!doctype html><!-- x --><meta http-equiv=content-type content="text/html; charset=gbk">'
    f"<style>p{{background:url(a.png?中)}}</style><a href='/s?q=中&amp;b=&#20013;'>{CHINESE}</a>"
    '<form action="//example.org/"><img srcset="a 1x, b 2x"><script src=a.js charset=gbk></script>'
).encode("gbk")
SAMPLES = [
    (CHINESE, "gb18030 utf-8 utf-8-sig utf-16 utf-16-be utf-32 hz"),
    ("駅前の喫茶店で友達と待ち合わせをしています。\n", "cp932 euc_jp iso2022_jp"),
    ("내일 아침에는 비가 온다고 합니다.\n", "cp949 iso2022_kr"),
    ("Вчера мы долго гуляли по городу.\n", "cp1251 koi8_r cp866 utf-8"),
    ("# coding: latin2\nDobrý večer.\nJeště šest žáků.\n", "cp1250 iso8859_2 utf-8"),
]


def response(headers: str, body: bytes) -> bytes:
    return (
        f"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=gbk\r\n{headers}\r\n".encode() + body
    )


def record(block: bytes) -> bytes:
    head = f"WARC/1.0\r\nWARC-Type: response\r\nContent-Length: {len(block)}\r\n\r\n"
    return head.encode() + block + b"\r\n\r\n"


def main() -> None:
    texts = [(text * 6).encode(name) for text, names in SAMPLES for name in names.split()]
    plain = response("", PAGE)
    seeds = {
        "transcoder": [*texts, PAGE, texts[0] + texts[1] + texts[0]],
        "tags": [
            PAGE,
            b'@charset "gbk"; @import "\xd6\xd0.css?\xce\xc4";',
            b'<?xml version="1.0" encoding="gbk"?><a/>',
        ],
        "url": [
            b'"GET /%D6%D0/?wd=%D1%A7%CF%B0+%C8A&ie=gbk" "http://www.baidu.com/s?wd=%u4E2D%25D6%25D0"\n',
            b"/%E4%B8%AD\\xD6\\xD0\xce\xc4#%e5%b0%b4\r\n",
        ],
        "http": [
            plain,
            response("Transfer-Encoding: chunked\r\n", b"5\r\nhello\r\n0\r\n\r\n"),
            response("Content-Encoding: gzip\r\n", gzip.compress(PAGE, mtime=0)),
            response("Content-Encoding: deflate, br, zstd\r\n", zlib.compress(PAGE)),
        ],
        "warc": [
            record(plain) * 2,
            gzip.compress(record(plain), mtime=0) * 2,
            b"filedesc://a 0.0.0.0 20010101000000 text/plain 6\n1 0 x\n\n"
            b"http://a/ 0.0.0.0 20010101000000 text/html 2\nab\n",
        ],
    }
    for target, inputs in seeds.items():
        folder = Path(sys.argv[1], target)
        folder.mkdir(parents=True, exist_ok=True)
        for number, data in enumerate(inputs):
            (folder / f"seed-{number}").write_bytes(data)


if __name__ == "__main__":
    main()
