"""A text that is too long comes back in its form, with the reason."""

from urllib.parse import urlencode

import pytest

from rules.models import LONGEST_TEXT
from tests.play.people import Shown
from tests.rules.conftest import change_url

HUGE = "Draw a card. " * 250_000 + "Stop."


@pytest.mark.parametrize("multipart", [True, False])
def test_three_megabytes_come_back_with_the_reason(editor, page, multipart):
    fields = editor.form(change_url(page)) | {"body": HUGE}
    as_a_script = {"data": urlencode(fields), "content_type": "application/x-www-form-urlencoded"}
    response = editor.post(change_url(page), **({"data": fields} if multipart else as_a_script))
    shown = Shown(response.text)
    assert "at most 60000 characters" in shown.words(".errorlist")
    assert shown.select_one("#id_body").text.strip() == HUGE
    assert "maxlength" not in shown.select_one("#id_body").attrs


def test_the_preview_shows_the_start_of_it(editor):
    assert "Draw a card." in editor.post("/admin/rules/page/preview/", {"body": HUGE}).text


def test_the_end_of_a_line_counts_as_one_character(editor, page):
    assert editor.save(page, body="Pass.\r\n" * (LONGEST_TEXT // 6)).status_code == 302
