import re
from urllib.parse import unquote

import pytest

from sictransit import manual


@pytest.fixture
def docs(settings, tmp_path):
    settings.ASSETS = tmp_path
    (tmp_path / "docs" / "images").mkdir(parents=True)
    return tmp_path / "docs"


def html(text):
    return manual.parse("page", text).html


def test_the_index_lists_the_files_that_exist_and_says_it_is_a_fan_tool(client, docs):
    (docs / "dice.md").write_text("# Rolling dice\n\nHow to roll. And more.")
    index = client.get("/manual/").text
    assert 'href="/manual/dice/">Rolling dice' in index and "How to roll.<" in index
    assert "unofficial fan tool" in index and "unofficial fan tool" in client.get("/manual/dice/").text
    assert client.get("/manual/missing/").status_code == 404


def test_links_between_pages_and_to_images_lead_into_the_app():
    page = html("[a](forum.md#f1-initiative) [b](#here) ![c](images/st.png) [d](../README.md)")
    assert 'href="/manual/forum/#f1-initiative"' in page and 'href="#here"' in page
    assert 'src="/manual/images/st.png"' in page and page.endswith(" d</p>\n")


def test_the_pages_for_contributors_are_neither_listed_nor_linked(client):
    assert "Architecture" not in client.get("/manual/").text
    assert client.get("/manual/architecture/").status_code == 404
    assert html("[a](formats.md#the-fixtures)") == "<p>a</p>\n"


def test_headings_get_the_anchors_that_github_gives():
    page = html("## B1: Dice & `1`s\n## Gear\n## Gear")
    assert re.findall('id="(.*?)"', page) == ["b1-dice--1s", "gear", "gear-1"]


def test_raw_html_remote_images_and_inline_styles_never_reach_the_page():
    page = html("<script>x</script>\n\n![badge](https://example.org/a.png)\n\n| a |\n|--:|\n| 1 |")
    assert not re.search("<script|<img|style=", page)
    assert "badge" in page and '<td class="right">' in page


def test_only_images_in_the_folder_are_served(client, docs):
    (docs / "images" / "st.png").write_bytes(b"picture")
    (docs / "secret.png").write_bytes(b"secret")
    assert client.get("/manual/images/st.png").content == b"picture"
    for name in ("..%2Fsecret.png", "..%5Csecret.png", "..", "none.png"):
        assert client.get(f"/manual/images/{name}").status_code == 404


def test_every_link_image_and_anchor_of_the_real_manual_leads_somewhere(client):
    pages = manual.pages()
    assert {"hosting", "campaigns"} <= {page.name for page in pages}
    dead = []
    for page in pages:
        for link in re.findall(r'(?:href|src)="((?:/manual/|#)[^"]*)"', page.html):
            path, _, anchor = link.partition("#")
            answer = client.get(path or f"/manual/{page.name}/")
            if answer.status_code != 200 or (anchor and f'id="{unquote(anchor)}"' not in answer.text):
                dead.append((page.name, link))
    assert dead == []
