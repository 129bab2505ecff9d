"""Chromium sees the same site, and sends the same queries, before and after a migration."""

import html
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from loopback import Site, serve
from programs import ProgramTest
from trees import META, PROSE, TRADITIONAL, build, build_gbk, page

# Loads each page, notes what it shows, and then follows each link and submits each form.
VISITOR = """<!DOCTYPE html><meta charset="windows-1252"><body><pre id=seen></pre><script>
const loaded = frame => new Promise(done => frame.onload = done);
const shown = frame => {
  const page = frame.contentDocument;
  if (!page) return "elsewhere";
  const marks = [...page.querySelectorAll(".mark")]
    .map(one => getComputedStyle(one, "::after").content);
  const images = [...page.images].map(one => one.naturalWidth);
  return [page.title, page.body.innerText, page.compatMode, ...marks, ...images].join("|");
};
async function open(url) {
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.src = url;
  await loaded(frame);
  return frame;
}
(async () => {
  const all = {};
  for (const url of location.search.slice(1).split(",")) {
    const first = await open(url);
    all[url] = shown(first);
    for (const {id} of first.contentDocument.querySelectorAll("a[id], form[id]")) {
      const frame = await open(url), one = frame.contentDocument.getElementById(id);
      one.submit ? one.submit() : one.click();
      await loaded(frame);
      all[id] = shown(frame);
    }
  }
  seen.textContent = JSON.stringify(all);
})();
</script>"""

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'
PAGES = ["index.htm", "late.htm", "based.htm", "big5.htm", "converted.htm"]


def build_traps(root: Path, elsewhere: str) -> None:
    links = f"""
        <link rel=stylesheet href=%D1%F9%CA%BD/a.css><link rel=stylesheet href="{elsewhere}/a.css">
        <style>#s {{ background: url(q?style=中文) }}</style>
        <p class="mark near" id=s>近</p>
        <p class="mark far" style="background: url(q?attribute=中)">远</p>
        <script src="%BD%C5%B1%BE.js" charset="gb2312"></script>
        <script src="{elsewhere}/a.js"></script>
        <img src=%CD%BC%C6%AC/%81%5C.svg><img srcset="%CD%BC%C6%AC/%81%5C.svg?set=中 1x">
        <a id=escaped href="%C4%BF%C2%BC/%D1%A7%D0%A3.htm#中">学校</a>
        <a id=dots
           href="./%CD%BC%C6%AC/../%c4%bf%c2%bc/%d1%a7%d0%a3.htm?a=中文&amp;b=&#20013;">学校</a>
        <a id=odd href="index.htm?trail=華乗億&euro=&euro;&emoji=&#x1F600;&kept=%D6%D0">查询</a>
        <a id=away href="{elsewhere}/s?wd=中文">搜索</a>
        <form id=form action="{elsewhere}/s"><input name=box value="中文搜索"></form>"""
    build_gbk(
        root,
        {
            "index.htm": page(links, META + "<title>首页</title>"),
            "late.htm": page(head=f"<title>{PROSE * 9}</title>{META}"),
            "based.htm": page(
                "<a id=based href=%D1%A7%D0%A3.htm>去</a>", META + "<base href=/%C4%BF%C2%BC/>"
            ),
            "目录/学校.htm": page("镕 学校的页面"),
            "图片/乗.svg": PICTURE,
            "样式/a.css": '@import "%B8%BD%BC%D3.css";'
            '.near::after { content: "本地的样式"; background: url(q?sheet=中文) }',
            "样式/附加.css": '@charset "gbk";'
            "body { background: url(../%CD%BC%C6%AC/%81%5C.svg?import=中文) }",
            "脚本.js": "document.write('本地脚本写出来的文字')",
        },
    )
    big5 = f"<meta charset=big5><title>台灣</title>{TRADITIONAL}"
    big5 += "<a id=big5 href=index.htm?big5=許功蓋>許</a>"
    converted = page("<a id=utf8 href=index.htm?utf8=中文>去</a>", "<meta charset=utf-8>")
    build(root, {b"big5.htm": big5.encode("big5"), b"converted.htm": converted.encode()})


class InBrowser(ProgramTest):
    program = "autoconv-migrate"

    def visit(self, name: str, elsewhere: Site) -> tuple[dict[str, str], set[str]]:
        self.file(f"{name}/visitor.html", VISITOR.encode())
        elsewhere.requests.clear()
        with serve(self.folder / name) as site:
            command = [
                "chromium",
                *(
                    "--headless",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--disable-sync",
                ),
                *("--disable-background-networking", "--disable-component-update"),
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                *(["--no-sandbox"] if os.geteuid() == 0 else []),
                f"--user-data-dir={self.folder}/profile-{name}",
                *("--disable-site-isolation-trials", "--virtual-time-budget=60000", "--dump-dom"),
                f"{site.origin}/visitor.html?{','.join(PAGES)}",
            ]
            dom = subprocess.run(
                command, capture_output=True, check=True, timeout=120
            ).stdout.decode()
        seen = re.search('<pre id="seen">(.+?)</pre>', dom)
        assert seen, "the visit did not finish"
        queries = {one.partition("?")[2] for one in site.requests + elsewhere.requests}
        return json.loads(html.unescape(seen[1])), queries

    def test_a_site_full_of_traps(self) -> None:
        remote = {
            "a.js": "document.write('别处的脚本')",
            "a.css": '.far::after { content: "别处的样式" }',
        }
        elsewhere = self.enterContext(serve(build_gbk(self.folder / "elsewhere", remote)))
        build_traps(self.folder / "old", elsewhere.origin)
        self.call("old", "new")
        before, queries = self.visit("old", elsewhere)

        for text in ("本地脚本写出来的文字", "别处的脚本", "本地的样式", "别处的样式", "|7|7"):
            self.assertIn(text, before["index.htm"])
        for link in ("escaped", "dots", "based"):
            self.assertIn("镕 学校的页面", before[link])
        self.assertLessEqual({"wd=%D6%D0%CE%C4", "box=%D6%D0%CE%C4%CB%D1%CB%F7"}, queries)
        self.assertEqual(len(queries), 13, queries)

        after, new_queries = self.visit("new", elsewhere)
        self.assertEqual(after, before)
        self.assertEqual(new_queries, queries)


if __name__ == "__main__":
    unittest.main()
