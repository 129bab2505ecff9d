"""The autoconv-url command."""

import gzip
import json
import unittest
from urllib.parse import quote, quote_plus

from programs import ProgramTest


class UrlTest(ProgramTest):
    program = "autoconv-url"

    def check(self, cases: dict[str, str], *arguments: str) -> None:
        for given, expected in cases.items():
            with self.subTest(given):
                done = self.call(*arguments, data=given.encode(), status=None)
                self.assertEqual(done.stdout.decode(), expected)
                self.assertIn(done.returncode, (0, 2))


class Decode(UrlTest):
    def test_each_component_is_decided_alone(self) -> None:
        self.check(
            {
                "%B2%A9%BF%CD %E5%8D%9A%E5%AE%A2": "博客 博客",
                "%D1%A7%CF%B0": "学习",
                "/%c4%bf%c2%bc/%cd%bc%c6%ac": "/目录/图片",
                "/%E4%B8%AD%E6%96%87/?q=%D6%D0": "/中文/?q=中",
                "u=http%3A%2F%2Fa.cn%2F%E4%B8%AD%3Fq%3D%25D6%25D0%25CE%25C4": (
                    "u=http%3A%2F%2Fa.cn%2F中%3Fq%3D中文"
                ),
                "访问%D6%D0%CE%C4": "访问中文",
                "%E4%B8%AD%E6%96%87+%D6%D0%CE%C4": "中文+中文",
                "caf%E9 caf%C3%A9 %F0%9F%98%80": "café café 😀",
            },
            "decode",
        )

    def test_every_spelling(self) -> None:
        self.check(
            {
                "%D6%D0%C8A%81%5C": "中華乗",
                "%D6%D0%CE%C4%81\\": "中文乗",
                r'"%D6%D0%CE%C4%81\\"': '"中文乗"',
                "%u4E2D%u6587%uD83D%uDE00%E9": "中文😀é",
                r"\xD6\xD0\xCE\xC4 \xe4\xb8\xad": "中文 中",
                "%25D6%25D0%25CE%25C4 %25u4E2D": "中文 中",
            },
            "decode",
        )
        raw = self.call("decode", data="GET /学习/图片 200".encode("gbk"))
        self.assertEqual(raw.stdout.decode(), "GET /学习/图片 200")

    def test_what_stays(self) -> None:
        kept = [
            "%20%2F%25%41%0A%u0041 a+b",
            "%E2%80%AE %C2%85 %E2%80%A8 %u2028 %uD83D",
            "100% %zz %E %u12",
            "100%25cashmere",
            "%FF%FF%FF%FF",
            "%80%81",
            "%FF",
            r"\\xD6\\xD0",
            "\ufeffplain 中文\r\n",
            "info_hash=%12%34%56%78%9A%BC%DE%F1%23%45%67%89%AB%CD%EF%12%34%56%78%9A",
            r'"\x16\x03\x01\x00\xCA\x01\x00\x00\xC6\x03\x03/\xD6\xD0/\xE8a" 400',
            "",
        ]
        self.check({text: text for text in kept}, "decode")
        self.check(
            {
                "%D6%D0%0A%CE%C4%20": "中%0A文%20",
                "%E2%80%AE%E4%B8%AD": "%E2%80%AE中",
                "%E4%B8%AD%E6%96": "中%E6%96",
                "%CC%EC%C6%F8%D4%A4%B1": "天气预%B1",
            },
            "decode",
        )

    def test_a_label_decides_unless_the_bytes_contradict_it(self) -> None:
        self.check(
            {
                "?ie=gbk&wd=%E5%B0%B4%E6%B4%B0": "?ie=gbk&wd=灏存窗",
                "?wd=%E5%B0%B4%E6%B4%B0&ie=UTF8&oe=gbk": "?wd=尴洰&ie=UTF8&oe=gbk",
                "?ie=gb2312&wd=%E4%B8%AD%E6%96%87": "?ie=gb2312&wd=中文",
                "?ie=utf-8&wd=%D6%D0%CE%C4": "?ie=utf-8&wd=中文",
                "?ie=utf-8&wd=%D1%A7%CF%B0": "?ie=utf-8&wd=学习",
                "?ie=nonsense&wd=%D6%D0%CE%C4": "?ie=nonsense&wd=中文",
            },
            "decode",
        )

    def test_priors(self) -> None:
        self.check({"%81%5C": "乗"}, "decode", "--lang", "zh-Hans", "--only", "gbk,utf-8")
        self.check({"%D6%D0": "ÖÐ"}, "decode", "-f", "latin1")
        self.check({"%25D6%25D0": "%25D6%25D0"}, "decode", "--no-peel")
        for codec, earlier in (("euc_kr", "한국어"), ("gbk", "天气预报")):
            log = f"{quote(earlier, encoding=codec)}\n" * 100 + "%B0%B3"
            last = self.call("decode", data=log.encode(), status=None).stdout.decode()[-1]
            self.assertEqual(last, b"\xb0\xb3".decode(codec))

    def test_doubt_and_length_are_reported(self) -> None:
        doubt = b"x %E5%B0%B4%E6%B4%B0"
        self.assertRegex(
            self.call("decode", data=doubt, status=2).stderr, b"byte 2: unsure.*GB18030"
        )
        self.assertEqual(self.call("decode", "-s", data=doubt, status=2).stderr, b"")
        long = self.call("decode", data=b"%D6%D0" * 11000, status=1)
        self.assertEqual(long.stdout, b"%D6%D0" * 11000)
        self.assertIn(b"too long", long.stderr)

    def test_bad_inputs_are_named_and_the_rest_is_read(self) -> None:
        self.file("log.gz", gzip.compress(b"%D6%D0"))
        self.file("wide", "%D6%D0".encode("utf-16"))
        self.file("good", b"%D1%A7%CF%B0\n")
        done = self.call("decode", "log.gz", "wide", "missing", "good", status=1)
        self.assertEqual(done.stdout.decode(), "学习\n")
        self.assertRegex(done.stderr, b"(?s)gzip.*UTF-16.*missing")
        self.call(status=64)
        self.call("decode", "--only", "utf-16", status=64)

    def test_it_streams(self) -> None:
        self.assertEqual(self.first_output(b"%D1%A7%CF%B0\n", "decode").decode(), "学习\n")
        self.assertLess(self.peak_mebibytes([b"a" * 2**20] * 100, "decode"), 32)
        self.assertLess(self.peak_mebibytes([b"a" * 2**20] * 50, "encode"), 32)


class Keywords(UrlTest):
    def test_search_engines(self) -> None:
        self.check(
            {
                '"GET /?q=no" "http://www.baidu.com/s?tn=x&wd=%B2%A9%BF%CD+c%2B%2B" ': "博客 c++\n",
                "https://WWW.Google.com.hk/search?q=old#q=%E5%8D%9A%E5%AE%A2": "博客\n",
                "http://www.sogou.com/web?query=%D1%A7%CF%B0\r\n": "学习\n",
                r'{"r":"http:\/\/www.baidu.com\/s?ie=gbk\u0026wd=%D6%D0"}': "中\n",
                "1,http://www.bing.com/?q=a,200 href='http://www.bing.com/?q=b,c'": "a\nb,c\n",
                "https://www.so.com/s?q=a%20b": "a b\n",
                "ref=https://cn.bing.com:443/search?form=1&amp;q=50%25": "50%\n",
                "http://search.yahoo.co.jp/search?ei=EUC-JP&p=%C5%EC%B5%FE": "東京\n",
                "search.naver.com/search.naver?query=%B3%AF%BE%BE": "날씨\n",
                "http://yandex.ru/yandsearch?text=%EF%EE%E3%EE%E4%E0": "погода\n",
                r'"http://www.baidu.com/s?wd=\"a\"%0Ab"': '"a"\\x0Ab\n',
                "http://google.example.com/?q=no http://notbaidu.com/s?wd=no": "",
                "https://www.baidu.com/link?url=x&wd=&eqid=1": "",
                "https://www.google.com/url?q=https://example.com/": "",
            },
            "keywords",
        )
        self.check(
            {"GET /find?k=%D1%A7%CF%B0 /find?s=b": "学习\nb\n"}, "keywords", "--param", "k,s"
        )

    def test_json(self) -> None:
        url = b"http://www.baidu.com/s?wd=%E5%B0%B4%E6%B4%B0"
        found = json.loads(self.call("keywords", "--json", data=url, status=2).stdout)
        self.assertEqual((found["host"], found["encoding"]), ("www.baidu.com", "UTF-8"))
        self.assertLess(found["confidence"], 0.99)
        self.assertEqual(
            (found["keyword"], found["alternatives"][0]["keyword"]), ("尴洰", "灏存窗")
        )

    def test_count_pools_the_encodings(self) -> None:
        terms = ("a", "%B2%A9%BF%CD", "%E5%8D%9A%E5%AE%A2")
        log = "".join(f"http://www.baidu.com/s?wd={term}\n" for term in terms)
        self.check({log: "2\t博客\n1\ta\n"}, "keywords", "--count")
        first = self.call("keywords", "--count", "--json", data=log.encode()).stdout.splitlines()[0]
        self.assertEqual(json.loads(first), {"keyword": "博客", "count": 2})


class Recode(UrlTest):
    def test_both_ways(self) -> None:
        legacy, modern = "/%D6%D0%B9%FA%C8%CB/?a=%2f+中", "/%E4%B8%AD%E5%9B%BD%E4%BA%BA/?a=%2f+中"
        self.check(
            {legacy: modern, modern: modern, "%25D6%25D0": "%25E4%25B8%25AD"},
            "recode",
            "-t",
            "utf8",
        )
        self.check({modern: legacy, legacy: legacy, "%u4E2D": "%D6%D0"}, "recode", "-t", "gb2312")
        self.call("recode", status=64)

    def test_a_label_follows_its_bytes(self) -> None:
        url = "/s?ie=gbk&wd=%D6%D0"
        self.check({url: "/s?ie=UTF-8&wd=%E4%B8%AD"}, "recode", "-t", "utf-8")
        self.check({url: "/s?ie=gbk&wd=%E4%B8%AD"}, "recode", "-t", "utf-8", "--keep-label")

    def test_a_url_that_does_not_fit_stays_whole(self) -> None:
        done = self.call(
            "recode", "-t", "gbk", data=b"/%E4%B8%AD/%F0%9F%98%80 /%E4%B8%AD", status=1
        )
        self.assertEqual(done.stdout, b"/%E4%B8%AD/%F0%9F%98%80 /%D6%D0")
        self.assertIn(b"byte 11: U+1F600", done.stderr)


class Encode(UrlTest):
    def test_agrees_with_python(self) -> None:
        text = "中華 乗" + bytes(range(33, 127)).decode()
        for codec in ("utf-8", "gbk"):
            self.check(
                {text: quote(text, "", codec)}, "encode", "--component", "value", "-t", codec
            )
            self.check(
                {text: quote_plus(text, "", codec)}, "encode", "--component", "form", "-t", codec
            )

    def test_files_as_people_save_them(self) -> None:
        for codec in ("utf-8", "utf-8-sig", "utf-16", "gbk"):
            done = self.call("encode", data="/学习 中文\r\n\r\n".encode(codec))
            self.assertEqual(done.stdout.decode(), quote("/学习 中文") + "\r\n\r\n")

    def test_a_long_line(self) -> None:
        self.check({"中%41a" * 50000: "%E4%B8%AD%41a" * 50000}, "encode")

    def test_a_lacking_character_is_an_error(self) -> None:
        done = self.call("encode", "-t", "gb2312", data="中\n😀\n".encode(), status=1)
        self.assertEqual(done.stdout, b"%D6%D0\n")
        self.assertIn(b"U+1F600", done.stderr)
        self.call("encode", "-t", "utf-16", status=64)
        self.call("encode", "--component", "host", status=64)


if __name__ == "__main__":
    unittest.main()
