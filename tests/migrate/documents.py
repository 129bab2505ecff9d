"""What happens to the content of a site's files."""

import random
import unittest
from collections.abc import Mapping

from programs import ProgramTest
from trees import (
    META,
    PROSE,
    TRADITIONAL,
    Line,
    build,
    contents,
    findings,
    gbk,
    lines_of,
    page,
    relabelled,
)

ADDED = '<meta charset="utf-8">'


class Documents(ProgramTest):
    program = "autoconv-migrate"

    def migrate(self, files: Mapping[str, str | bytes], status: int = 0) -> dict[str, bytes]:
        """Text is saved as GBK. Every output must also survive a second migration."""
        saved = {gbk(n): gbk(c) if isinstance(c, str) else c for n, c in files.items()}
        build(self.folder / "old", saved)
        done = self.call("--report", "-", "old", "new", status=status)
        self.report: dict[str, Line] = {one["output"]: one for one in lines_of(done.stdout)}
        self.call("new", "again", status=None)
        migrated = contents(self.folder / "new")
        self.assertTrue(migrated == contents(self.folder / "again"), "a second pass changed it")
        return migrated

    def check(self, cases: Mapping[str, tuple[str, str]], status: int = 0) -> None:
        """A case is a document with @@ in it, and what stands there before and after."""
        files = {
            name: text.replace("@@", change.split("=>")[0])
            for name, (text, change) in cases.items()
        }
        migrated = self.migrate(files, status)
        for name, (text, change) in cases.items():
            self.assertEqual(
                migrated[name].decode(), text.replace("@@", change.split("=>")[1]), name
            )

    def check_links(self, cases: Mapping[str, str], status: int = 0) -> None:
        files = {"目录/中文.htm": page(), "图片/乗.gif": "GIF89a", "脚本.js": f"// {PROSE}"}
        migrated = self.migrate({**files, "a.htm": page("\n".join(cases))}, status)
        expected = page("\n".join(after or before for before, after in cases.items()))
        self.assertEqual(migrated["a.htm"].decode(), relabelled(expected).decode())

    def test_each_file_is_judged_by_its_bytes(self) -> None:
        lying = page(head='<meta charset="utf-8">')
        migrated = self.migrate(
            {
                "gbk.htm": page("镕堃𠀀"),
                "utf8.htm": page().encode(),
                "lying.htm": lying,
                "big5.txt": TRADITIONAL.encode("big5"),
                "short.txt": "学习",
                "french.txt": "café".encode(),
                "wide.txt": PROSE.encode("utf-16"),
                "marked.txt": PROSE.encode("utf-8-sig"),
                "mixed.log": gbk(PROSE) + b"\n" + PROSE.encode() + b"\r",
                "empty.txt": "",
            }
        )
        self.assertEqual(
            migrated,
            {
                "gbk.htm": relabelled(page("镕堃𠀀")),
                "utf8.htm": relabelled(page()),
                "lying.htm": lying.encode(),
                "big5.txt": TRADITIONAL.encode(),
                "short.txt": "学习".encode(),
                "french.txt": "café".encode(),
                "wide.txt": PROSE.encode(),
                "marked.txt": PROSE.encode("utf-8-sig"),
                "mixed.log": f"{PROSE}\n{PROSE}\r".encode(),
                "empty.txt": b"",
            },
        )

    def test_binaries_are_copied_whatever_their_names(self) -> None:
        noise = random.Random(1)
        files = {f"{size}.bin": noise.randbytes(size) for size in range(8, 400, 7)}
        files["._a.asp"] = b"\0\x05\x16\x07\0\x02\0\0" + gbk(PROSE)
        files["picture.htm"] = b"\x89PNG\r\n\x1a\n" + gbk(PROSE)
        files["installer"] = gbk(f"#!/bin/sh\n# {PROSE}\n" * 100) + noise.randbytes(3000)
        migrated = self.migrate({**files, "a.htm": page(), "text.jpg": PROSE})
        self.assertEqual([name for name in files if migrated[name] != files[name]], [])
        self.assertEqual(migrated["text.jpg"], PROSE.encode())

    def test_damage_is_replaced_and_reported(self) -> None:
        migrated = self.migrate({"a.txt": gbk(f"{PROSE}\n{PROSE}") + b"\xff\n"}, status=1)
        self.assertEqual(migrated["a.txt"].decode(), f"{PROSE}\n{PROSE}\ufffd\n")
        self.assertEqual(findings(self.report["a.txt"]), [("bad-bytes", 2)])

    def test_declarations(self) -> None:
        self.check(
            {
                "twice.htm": (
                    f"<meta charset=@@>{page('charset=gbk', '<META CHARSET=@@>')}",
                    "GBK=>utf-8",
                ),
                "unknown.htm": (page(head="<meta charset='@@'>"), "gb_chinese=>utf-8"),
                "ascii.htm": ("<html><meta charset=@@>hello", "gbk=>utf-8"),
                "a.xml": (f'<?xml version="1.0" encoding="@@"?><a>{PROSE}</a>', "GB2312=>UTF-8"),
                "a.css": (f'@charset "@@";/*{PROSE}*/', "gbk=>utf-8"),
                "a.py": (f"#!/usr/bin/python\n# -*- coding: @@ -*-\n# {PROSE}\n", "gbk=>utf-8"),
                "a.txt": (f"{PROSE}\n" * 9 + "vim: set fileencoding=@@ :\n", "cp936=>UTF-8"),
                "a.po": (
                    f'msgid ""\nmsgstr "Content-Type: text/plain; charset=@@\\n"\n#{PROSE}',
                    "GBK=>UTF-8",
                ),
                ".htaccess": (
                    "AddDefaultCharset @@\nAddCharset @@ .txt\nForceType text/html;charset=@@\n",
                    "GB2312=>UTF-8",
                ),
                "a.jsp": (
                    f'<%@ page contentType="text/html; charset=@@" pageEncoding="@@" %>{PROSE}',
                    "GBK=>UTF-8",
                ),
                "bare.jsp": (f"@@{PROSE}", '=><%@ page pageEncoding="UTF-8" %>'),
                "WEB-INF/web.xml": ("<a><page-encoding>@@</page-encoding></a>", "GBK=>UTF-8"),
                "a.asp": (f'<%@ CODEPAGE="@@" %><% Session.CodePage = @@ %>{PROSE}', "936=>65001"),
                "b.asp": (f"<%@ LANGUAGE=VBScript @@%>{PROSE}", '=> CODEPAGE="65001"'),
                "c.asp": ("@@" + page(head=ADDED), '=><%@ CODEPAGE="65001" %>'),
            }
        )

    def test_a_meta_is_added_to_whole_pages_only(self) -> None:
        late = f"<title>{PROSE * 9}</title>"
        self.assertLess(gbk(page(head=late + ADDED)).index(b"</head>"), 1024)
        self.check(
            {
                "none.htm": (page(head="@@"), f"=>{ADDED}"),
                "late.htm": (page(head=f"@@{late}{ADDED}"), f"=>{ADDED}"),
                "headless.htm": (f"<!--<!doctype x>--><!doctype html>@@<p>{PROSE}", f"=>{ADDED}"),
                "code.php": (
                    f"<?php if (1 > 0) echo '<head>'; ?>\n{page(head='@@')}",
                    f"=>{ADDED}",
                ),
                "fragment.htm": (f"<div>{PROSE}</div>@@", "=>"),
                "ascii.htm": ("<html><head>@@</head>hello", "=>"),
                "loads.htm": ("<html><head>@@<script src=a.js></script>", f"=>{ADDED}"),
                "a.js": (f"// {PROSE}@@", "=>"),
            }
        )

    def test_links_follow_renamed_files(self) -> None:
        old, new = "%C4%BF%C2%BC", "%E7%9B%AE%E5%BD%95"
        places = [
            '<a href="@/">',
            "<a href=/@/../@/#%D6%D0>",
            "<a href='.\\@\\missing'>",
            '<img srcset="@/a 1x, @/b 2x" SRC=" @/c ">',
            '<td background=@/a style="background: url(&quot;@/b&quot;)">',
            '<meta http-equiv=refresh content="5; URL=@/">',
            "<style>@import '@/a'; p { background: URL( @/b ) }</style>".replace("@i", "\0i"),
            '<!--#include virtual="/@/a" -->',
            "<object data=@/a><param name=movie value=@/a></object>",
        ]
        cases = {
            place.replace("@", old).replace("\0", "@"): place.replace("@", new).replace("\0", "@")
            for place in places
        }
        cases['<img src="%cd%bc%c6%ac/%81%5C.gif">'] = (
            '<img src="%E5%9B%BE%E7%89%87/%E4%B9%97.gif">'
        )
        for kept in ("目录/中文.htm", f"http://example.org/{old}/", "%B2%BB/", f"x/{old}", "100%"):
            cases[f'<a href="{kept}">'] = ""
        cases[f"<p title={old}>{old}<!-- <a href={old}> -->"] = ""
        self.check_links(cases)

    def test_a_base_moves_the_links(self) -> None:
        link = "<a href=%D6%D0%CE%C4.htm>"
        self.check_links({"<base href=目录/x>": "", link: "<a href=%E4%B8%AD%E6%96%87.htm>"})

    def test_queries_keep_their_bytes(self) -> None:
        queries = {
            "中&amp;b=&#20013;&#x6587;#中": "%D6%D0&amp;b=%D6%D0%CE%C4#中",
            "華乗億&euro;&eacute;": "%C8A%81\\%83|%80%A8%A6",
            "&#x1F600;": "%26%23128512%3B",
            "%D6%D0&copy=1": "%D6%D0&copy=1",
        }
        cases = {f'<a href="/s?q={a}">': f'<a href="/s?q={b}">' for a, b in queries.items()}
        cases["<style>p{x:url(a?乗\\4e2d )}</style>"] = "<style>p{x:url(a?%81\\\\%D6%D0)}</style>"
        cases['<a href="mailto:a?subject=中" style="x:url(a?中)">'] = ""
        self.check_links(cases)

    def test_what_is_elsewhere_keeps_the_old_charset(self) -> None:
        changes = [
            ("<form@ action=//example.org/s>", "", ' accept-charset="gbk"'),
            ("<form@ action=/cgi-bin/s>", "", ' accept-charset="gbk"'),
            ("<form action=//example.org/s accept-charset=big5>", "", ""),
            ("<form action=目录/中文.htm>", "", ""),
            ("<script@ src=//example.org/a></script>", "", ' charset="gbk"'),
            ("<script src=//example.org/a charset=big5></script>", "", ""),
            ("<script src=脚本.js charset=@ ></script>", "gbk", "utf-8"),
        ]
        self.check_links({tag.replace("@", a): tag.replace("@", b) for tag, a, b in changes})

    def test_code_is_reported_and_left_alone(self) -> None:
        files = {
            "a.php": f"<?php // {PROSE}\nheader('Content-Type: text/html; charset=gb2312');\n"
            "iconv($a, $b, $c);\nquery('SET NAMES gbk');\nsubstr($a, 0, 2);",
            "a.sql": f"-- {PROSE}\r\nSET NAMES gbk;\r\n('s:4:\\\"中文\\\"');\r\n"
            "('乗');\r\n('s:1:\"a\"')",
            "a.js": f"// {PROSE}\ngo('/s?q=中文');\ngo('/%D6%D0/');\ngo('/%E4%B8%AD/', a %80);",
        }
        migrated = self.migrate(files, status=2)
        self.assertEqual(migrated, {name: text.encode() for name, text in files.items()})
        self.assertEqual(
            {name: findings(self.report[name]) for name in files},
            {
                "a.php": [
                    ("charset-logic", 2),
                    ("charset-logic", 3),
                    ("sql-charset", 4),
                    ("byte-count", 5),
                ],
                "a.sql": [("sql-charset", 2), ("serialized-length", 3), ("backslash-trail", 4)],
                "a.js": [("script-url", 2), ("script-url", 3)],
            },
        )

    def test_a_page_larger_than_a_piece(self) -> None:
        row = f"<tr><td><a href='s?q=中'>{PROSE}</a>\n"
        text = page(row * 80_000 + "<script>x = 'gbk'</script>", META)
        migrated = self.migrate({"a.htm": text}, status=2)
        self.assertTrue(migrated["a.htm"] == relabelled(text.replace("q=中", "q=%D6%D0")))
        self.assertEqual(findings(self.report["a.htm"]), [("charset-logic", 80_004)])


if __name__ == "__main__":
    unittest.main()
