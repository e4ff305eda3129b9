"""Search, and the suggestions on a missing page."""

import pytest

from tests.play.people import Shown

pytestmark = pytest.mark.usefixtures("shipped")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("under 10", "/underten/how-to-play/"),
        ("ＵＮＤＥＲ １０", "/underten/how-to-play/"),
        (" Yaniv ", "/underten/how-to-play/"),
        ("jian hong dian", "/chinese-ten/how-to-play/"),
        ("撿紅點", "/chinese-ten/how-to-play/"),
        ("红点", "/chinese-ten/how-to-play/"),
        ("red frog", "/chinese-ten/variations/#red-frog-black-frog"),
        ("deck runs out", "/underten/how-to-play/#when-the-deck-runs-out"),
        ("need an account", "/faq/#faq-account"),
    ],
)
def test_search_finds_the_right_page(client, query, found):
    assert Shown(client.get("/search/", {"q": query}).text).attribute(".results a", "href") == found


@pytest.mark.parametrize(
    ("query", "said"),
    [("<b>zzqq\0(", "Nothing matches “<b>zzqq"), ("x" * 101, "100 characters"), ("", "Try")],
)
def test_a_search_without_results_says_so(client, query, said):
    assert said in Shown(client.get("/search/", {"q": query}).text).words("#results")


def test_a_missing_page_suggests_others(client):
    response = client.get("/chinese-ten/rules/")
    assert response.status_code == 404
    assert Shown(response.text).attribute(".results a", "href") == "/chinese-ten/how-to-play/"
