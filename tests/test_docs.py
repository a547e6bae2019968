import re

import pytest

from tests.needs import ROOT

README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))


def path_of(page):
    return page.relative_to(ROOT).as_posix()


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)$", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *PAGES], ids=path_of)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    listed = README.read_text("utf-8")
    assert [page for page in map(path_of, PAGES) if f"({page})" not in listed] == []


@pytest.mark.parametrize("guide", sorted((ROOT / "docs/guides").glob("*.md")), ids=path_of)
def test_a_guide_is_short(guide):
    assert len(guide.read_text("utf-8").split()) < 1200
