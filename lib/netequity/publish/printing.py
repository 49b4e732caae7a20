"""Join the built site's pages into one, and have a browser print it as a PDF."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlparse

from bs4 import BeautifulSoup, Tag

from . import chapters
from .page import framed

NAME = "who-gets-seen.pdf"
_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "microsoft-edge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_FLAGS = (
    *("--headless", "--no-first-run", "--no-pdf-header-footer", "--generate-pdf-document-outline"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--disable-gpu"),
    "--virtual-time-budget=60000",  # print only when charts and maths have nothing left to do
)
_SCREEN_ONLY = ".run-links, .headerlink, .toctree-wrapper, details.folded-code:not(.parameters)"


def find_browser() -> str:
    """The path of Chromium, Chrome or Edge, or of the one that NETEQUITY_BROWSER names."""
    named = os.environ.get("NETEQUITY_BROWSER")
    for name in [named] if named else _BROWSERS:
        if path := shutil.which(name):
            return path
    raise ValueError("--pdf needs Chromium, Chrome or Edge; set NETEQUITY_BROWSER to its path")


def write_pdf(site: Path, browser: str) -> None:
    """Write the whole book as one PDF in the built `site`."""
    source, pdf = site / "book" / "print.html", site / NAME  # beside the pages, for their images
    source.write_text(one_page(site), "utf-8")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        files = [f"--user-data-dir={profile}", f"--print-to-pdf={pdf}", source.as_uri()]
        done = subprocess.run([browser, *_FLAGS, *as_root, *files], capture_output=True, text=True)
    source.unlink()
    if not pdf.is_file():
        raise ValueError(f"{browser} could not print the book: {done.stderr[-300:]}")


def one_page(site: Path) -> str:
    """Every page in order, after a table of contents, with solutions open and links intact."""
    pages = chapters.pages()
    articles = [_article(site, name, pages) for name in pages]
    headings = [article.select("h1")[0].get_text() for article in articles]
    lines = (f'<a href="#{name}">{text}</a>' for name, text in zip(pages, headings, strict=True))
    contents = f'<nav class="contents"><h1>Contents</h1>{"".join(lines)}</nav>'
    front, *rest = map(str, articles)
    return framed(f'<div class="book">{front}{contents}{"".join(rest)}</div>', headings[0])


def _article(site: Path, name: str, pages: list[str]) -> Tag:
    page = BeautifulSoup((site / "book" / f"{name}.html").read_text("utf-8"), "html.parser")
    article = page.select("article")[0]
    for part in article.select(_SCREEN_ONLY):
        part.decompose()
    for fold in article.select("details"):
        fold["open"] = ""
    for part in article.select("[id]"):  # every chapter has a section called "exercises"
        part["id"] = f"{name}-{part['id']}"
    article["id"] = name
    for link in article.select("a[href]"):
        address = urlparse(str(link["href"]))
        target = Path(address.path).stem or name
        if not address.scheme and target in pages:
            link["href"] = f"#{target}-{address.fragment}".removesuffix("-")
        elif not address.scheme:
            del link["href"]
    return article
