import re
import shutil
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.utils.timezone import localdate, localtime

from rules.editing import deleted, files, pictures
from rules.editing.files import importing
from rules.models import (
    Draft,
    Faq,
    OldAddress,
    Page,
    Picture,
    Product,
    RulesOnlyGame,
    SiteSettings,
    Synonyms,
    Translation,
)
from rules.reading.cache import edition
from tests.rules.conftest import picture


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.*")}


def test_export_and_import_change_nothing(editor, client, page, tmp_path, django_capture_on_commit_callbacks):
    editor.save(page, path="moved", title="yes", description="a: “b” #1", body="---\r\nx: 1\r\n---\r\n李雷")
    editor.add("product", name="10", body="A pack.", link="https://example.org/", pages=[page.key])
    editor.post("/admin/rules/picture/add/", {"upload": picture(), "alt": "Felt"})
    editor.save(
        page, body="Drafted", sources="A\r\nB", _schedule="", publish_at=f"{localdate().year + 2}-01-01T09:30"
    )
    editor.add("rulesonlygame", title="010", body="Null", players="2", duration="1:30")
    editor.add("page", title="Snap", description="~", path="snap", game="010", sources="Gran", _draft="")
    editor.save(SiteSettings.objects.create(), name="No", body="Hello.", contact="a@example.org")
    Page.objects.update(changed_on=date(2020, 2, 29))
    files.export(tmp_path / "first")
    urls = ["/", "/moved/", "/sitemap.xml", *(draft.get_absolute_url() for draft in Draft.objects.all())]
    before, waiting = (
        [client.get(url).text for url in urls],
        set(Draft.objects.values_list("token", "publish_at")),
    )
    Picture.objects.get().file.delete(save=False)
    for model in (Page, Faq, Product, Picture, Draft, OldAddress, RulesOnlyGame, SiteSettings, Synonyms):
        model.objects.all().delete()
    with django_capture_on_commit_callbacks(execute=True):
        call_command("import_content", tmp_path / "first")
    versions = Page.history.count() + Product.history.count()
    call_command("import_content", tmp_path / "first")
    call_command("export_content", tmp_path / "second")
    assert contents(tmp_path / "first") == contents(tmp_path / "second")
    assert Page.history.count() + Product.history.count() == versions
    assert editor.get("/underten/scoring/").url == "/moved/"
    assert [client.get(url).text for url in urls] == before
    assert set(Draft.objects.values_list("token", "publish_at")) == waiting


def write(folder, name, content):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)


def test_pictures_are_checked_before_the_database_is_locked(editor, tmp_path, monkeypatch):
    editor.post("/admin/rules/picture/add/", {"upload": picture(), "alt": "Felt"})
    files.export(tmp_path / "all")
    shutil.copytree(tmp_path / "all/pictures", tmp_path / "some/pictures")
    depths = []
    monkeypatch.setattr(pictures, "redraw", lambda file: depths.append(len(connection.atomic_blocks)))
    files.import_folder(tmp_path / "some")
    assert depths == [len(connection.atomic_blocks)]  # only the test's own transaction


@contextmanager
def tables_in_transactions():
    """The table of each statement that runs in a transaction, other than the test's own."""
    tables, depth = [], len(connection.atomic_blocks)

    def note(execute, sql, *more):
        if len(connection.atomic_blocks) > depth:
            tables.extend(re.findall(r'(?:FROM|INTO|UPDATE) "?rules_(\w+)', sql)[:1])
        return execute(sql, *more)

    with connection.execute_wrapper(note):
        yield tables


@pytest.mark.drill
def test_what_has_not_changed_takes_no_part_in_a_transaction(page, tmp_path):
    files.export(tmp_path)
    stamp = edition()
    with tables_in_transactions() as tables:
        files.load_shipped()
        files.import_folder(tmp_path)
    assert (tables, edition()) == (["edition", "oldaddress"], stamp)
    file = tmp_path / f"pages/{page.key}.md"
    file.write_text(f"{file.read_text()}More.")
    with tables_in_transactions() as tables:
        files.import_folder(tmp_path)
    assert (set(tables), len(tables)) == ({"edition", "oldaddress", "page", "historicalpage"}, 7)


def test_an_edit_that_comes_while_files_are_checked_is_not_lost(db, tmp_path, monkeypatch):
    write(tmp_path, "faqs/a.md", b"---\nquestion: Why?\n---\nSo.")
    check = importing.check_ahead
    monkeypatch.setattr(
        importing, "check_ahead", lambda files: (check(files), Faq.objects.create(key="a", body="Ours."))[0]
    )
    files.import_folder(tmp_path)
    assert [version.body for version in Faq.objects.get().history.all()] == ["So.", "Ours."]


def test_two_new_pages_cannot_share_an_address(db, tmp_path):
    for name in "ab":
        write(tmp_path, f"pages/{name}.md", b"---\ntitle: A\ndescription: A.\npath: a\n---")
    with pytest.raises(files.BadFile, match=r"b\.md: .*has this address already.*pages/a"):
        files.import_folder(tmp_path)
    assert not Page.objects.exists()


def test_a_file_as_windows_saves_it(db, tmp_path):
    write(tmp_path, "faqs/new.md", "\ufeff---\r\nQuestion:\u00a0Zoë?\r\n---\r\n\r\nOne\r\nTwo\r\n".encode())
    files.import_folder(tmp_path)
    assert list(Faq.objects.values_list("question", "body", "published")) == [("Zoë?", "One\nTwo", False)]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("---\nquestion: é\n---\nx".encode("cp1252"), "not UTF-8"),
        (b"---\nquestion: [\n---\nx", "can't be read"),
        (b"---\nquestion: Why tip #1?\n---\nx", "question: # would start a comment"),
        (b"no fields", "question: This field is required"),
        (b"---\nquestion: a\ncolour: red\n---\nx", "no field “colour”"),
        (b"---\nquestion: [a, b]\n---\nx", "one value"),
        (b"---\nquestion: a\npublished: maybe\n---\nx", "true or false"),
        (b"---\nquestion: a\n---\nx\0", "Null"),
        (b"---\nquestion: a\npublished: true\n---\n```cards\ncards: ZZ\n```", "not a card"),
        (b"x" * 1_000_001, "over 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_nothing_changes(db, tmp_path, content, reason):
    write(tmp_path, "faqs/a.md", b"---\nquestion: Good?\n---\nYes.")
    write(tmp_path, "faqs/b.md", content)
    with pytest.raises(files.BadFile, match=f"b.md: .*{reason}"):
        files.import_folder(tmp_path)
    assert not Faq.objects.exists()


def test_two_files_for_one_record_are_refused(db, tmp_path):
    for name in ("faqs/a.md", "faqs/a.MD"):
        write(tmp_path, name, b"---\nquestion: Good?\n---\nYes.")
    with pytest.raises(files.BadFile, match=r"a\.md: it has the same name as a\.MD"):
        files.import_folder(tmp_path)


@pytest.mark.parametrize(
    "title", ["10:20:30", "010", "1.10", "No", "null", "2026-01-01", "1_000", "0x10", "1e3"]
)
def test_text_stays_as_it_was_typed(db, tmp_path, title):
    write(
        tmp_path,
        "pages/a.md",
        f"---\ntitle: {title}\ndescription: A.\npath: 010\npublished: Yes\n---".encode(),
    )
    files.import_folder(tmp_path)
    assert list(Page.objects.values_list("title", "path", "published")) == [(title, "010", True)]


def test_a_page_that_is_edited_as_a_file_gets_todays_date(page, tmp_path):
    Page.objects.update(changed_on=date(2020, 2, 29))
    files.export(tmp_path)
    file = tmp_path / f"pages/{page.key}.md"
    file.write_text(f"{file.read_text()}More.")
    files.import_folder(tmp_path)
    assert list(Page.objects.filter(changed_on=localdate())) == [page]


def test_a_folder_with_nothing_to_import_says_so(db, tmp_path):
    with pytest.raises(CommandError, match="not a folder with Markdown"):
        call_command("import_content", tmp_path / "nowhere")


def test_an_upgrade_keeps_edits_and_deletions_and_updates_the_rest(editor, page, tmp_path):
    editor.save(page, path="renamed")
    editor.add("page", title="Mine", description="Mine.", path="new")
    Page.objects.get(path="tens").delete()
    release = shutil.copytree(files.SHIPPED, tmp_path / "content")
    write(release, "pages/new.md", b"---\ntitle: New\ndescription: New.\npath: new\n---\n")
    for number in ("First", "Second"):
        for file in release.glob("pages/**/*.md"):
            file.write_text(f"{file.read_text()}\n{number} upgrade.\n")
        files.load_shipped(release)
        untouched = {page.path for page in Page.objects.all() if page.body.endswith(f"{number} upgrade.")}
        assert set(Page.objects.values_list("path", flat=True)) - untouched == {"renamed", "new"}
        assert not Page.objects.filter(path__in=["tens", "underten/scoring"]).exists()


@contextmanager
def on_another_site(folder):
    """What is done within is exported to `folder`, and then undone."""
    with transaction.atomic():
        yield
        files.export(folder)
        transaction.set_rollback(True)


def test_pages_take_each_others_addresses(editor, client, page, tmp_path):
    with on_another_site(tmp_path):
        editor.save(page, path="aside")
        editor.save(Page.objects.get(key="tens"), path="underten/scoring")
        editor.add("page", title="A new one", description="New.", path="tens")
        urls = ["/aside/", "/underten/scoring/", "/tens/", "/zh-hant/aside/", "/sitemap.xml"]
        before = [client.get(url).text for url in urls]
    files.import_folder(tmp_path)
    assert [client.get(url).text for url in urls] == before
    assert dict(OldAddress.objects.values_list("path", "page__key")) == {
        "underten/scoring": "underten/scoring",
        "tens": "tens",
    }


def test_an_address_that_led_nowhere_still_does(editor, client, page, tmp_path):
    with on_another_site(tmp_path):
        editor.save(page, path="aside")
        editor.add("page", title="Brief", description="New.", path="underten/scoring")
        editor.save(Page.objects.get(title="Brief"), path="brief")
        Page.objects.get(title="Brief").delete()
    files.import_folder(tmp_path)
    assert client.get("/underten/scoring/").status_code == 404


def test_a_file_never_takes_the_address_of_a_page_that_stays(page, tmp_path):
    write(tmp_path, "pages/a.md", b"---\ntitle: A\ndescription: A.\npath: underten/scoring\n---")
    with pytest.raises(files.BadFile, match=r"has this address already.*pages/underten/scoring"):
        files.import_folder(tmp_path)


@pytest.mark.drill
def test_deletions_arrive_and_go_to_deleted(page, client, tmp_path, capsys):
    gone = [(Page, "tens"), (Faq, "free"), (Translation, "zh-hant/faqs/deck"), (Synonyms, "cards")]
    with on_another_site(tmp_path):
        for model, key in gone:
            model.objects.get(key=key).delete()
    call_command("import_content", tmp_path)
    files.load_shipped()
    assert [(model, deleted.last_versions(model).get().key) for model, _key in gone] == gone
    assert client.get("/tens/").status_code == 404
    assert "Moved pages/tens to Deleted." in capsys.readouterr().out


def test_only_untouched_shipped_records_are_removed(editor, page, tmp_path):
    editor.save(page, body="Drafted.", _draft="")
    editor.save(Faq.objects.get(key="free"), body="Ours.")
    Faq.objects.create(key="own", question="Why?")
    shutil.copytree(files.SHIPPED / "synonyms", tmp_path / "synonyms")
    worked_on = ["pages/underten/scoring", "faqs/free", "faqs/own"]
    lines = [*worked_on, "synonyms/cards", "faqs/none", "", " faqs/deck "]
    write(tmp_path, "deleted.txt", "\r\n".join(lines).encode("utf-8-sig"))
    imported = files.import_folder(tmp_path)
    assert (imported.removed, imported.kept) == (["faqs/deck"], worked_on)
    assert (Faq.objects.filter(key__in=["free", "own", "deck"]).count(), Synonyms.objects.count()) == (2, 5)


def test_a_bad_line_in_the_list_of_deletions_removes_nothing(shipped, tmp_path):
    write(tmp_path, "deleted.txt", b"faqs/deck\ntens")
    with pytest.raises(files.BadFile, match=r"deleted\.txt: 'tens' is not the name of a record"):
        files.import_folder(tmp_path)
    assert Faq.objects.filter(key="deck").exists()


@pytest.mark.drill
def test_an_export_is_not_mixed_with_an_older_one(page, tmp_path):
    write(tmp_path, "README.md", b"Our content.")
    for _ in range(2):
        call_command("export_content", tmp_path)
    page.delete()
    with pytest.raises(CommandError, match=r"scoring\.md: the site has no such record"):
        call_command("export_content", tmp_path)


def test_shipped_pages_keep_the_dates_that_they_had(page, tmp_path):
    with on_another_site(tmp_path):
        Page.objects.update(changed_on=date(2020, 2, 29))
    files.import_folder(tmp_path)
    assert set(Page.objects.values_list("changed_on", flat=True)) == {date(2020, 2, 29)}


def test_a_translation_that_caught_up_with_no_new_words_is_not_behind(editor, page, tmp_path):
    chinese = Translation.objects.filter(key=page.translation_key("zh-hant"))
    with on_another_site(tmp_path):
        editor.save(page, title="Points")
        chinese.update(english=Page.objects.get(pk=page.pk).words())
    files.import_folder(tmp_path)
    assert chinese.get().english["title"] == "Points"


def test_what_another_record_has_since_made_unfit_still_imports(editor, tmp_path):
    with on_another_site(tmp_path):
        editor.add("page", title="A", description="A.", path="a")
        first = Page.objects.get()
        Translation.objects.create(
            key=first.translation_key("zh-hant"), english=first.words(), **first.words()
        )
        editor.save(first, body="A text at last.")
        editor.save(first, path="b", _draft="")
        editor.add("page", title="B", description="B.", path="b")
        Faq.objects.create(question="Why?", body="So.", game="deleted-game")
    files.import_folder(tmp_path)
    assert (Draft.objects.get().changes, Translation.objects.get().body) == ({"path": "b"}, "")
    assert Faq.objects.get().game == ""


def test_a_game_stays_in_deleted_while_another_has_its_name(editor):
    RulesOnlyGame.objects.create(pk=7, title="Snap").delete()
    RulesOnlyGame.objects.create(title="SNAP")  # an import would refuse the two
    answer = editor.post("/admin/rules/rulesonlygame/deleted/", {"restore": 7}, follow=True)
    assert ("Rename that first" in answer.text, RulesOnlyGame.objects.count()) == (True, 1)


def test_a_translation_from_before_anchors_were_stored_keeps_those_that_it_shows(client, page, tmp_path):
    with on_another_site(tmp_path):
        chinese = Translation.objects.get(key=page.translation_key("zh-hant"))
        chinese.body += "\n\n## 多一節\n\n文字。"
        chinese.save()
        before = client.get("/zh-hant/underten/scoring/").text
        files.export(tmp_path)
        files.import_folder(tmp_path)
        assert chinese.history.count() == 2
    files.import_folder(tmp_path)
    assert client.get("/zh-hant/underten/scoring/").text == before


def test_hidden_folders_are_passed_over(db, tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "inputs/with-a-trash-folder", tmp_path / ".within")
    for name in ("faqs/.stversions/club.md", "faqs/@eaDir/club.md/a.md", "faqs/~$club.md"):
        write(folder, name, b"\xff")
    files.import_folder(folder)
    assert Faq.objects.get().body == "Yes, on Fridays."


def page_with(fields, folder):
    write(folder, "pages/a.md", f"---\ntitle: A\ndescription: A.\npath: a\n{fields}\n---".encode())
    files.import_folder(folder)
    return Page.objects.get()


@pytest.mark.parametrize(
    "text",
    [
        "2026/12/13",
        "2026.12.13",
        "2026年12月13日",
        "13 December 2026",
        "Dec 13, 2026",
        "13/12/2026",
        "12/13/2026",
    ],
)
def test_a_date_that_can_mean_one_day_is_taken(db, tmp_path, text):
    write(
        tmp_path,
        "drafts/a.md",
        f"---\ntitle: B\ndescription: B.\npath: a\npublish_at: {text} 9:30\n---".encode(),
    )
    page = page_with(f"changed_on: {text}", tmp_path)
    assert page.changed_on == date(2026, 12, 13)
    assert f"{localtime(page.draft.publish_at):%Y-%m-%d %H:%M}" == "2026-12-13 09:30"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        (
            "changed_on: 12/3/2026",
            "changed_on: “12/3/2026” can mean two days. Write 2026-03-12 or 2026-12-03",
        ),
        ("changed_on: 12/3/26", "changed_on: .* Write it like 2026-12-03"),
        ("changed_on: 2026-02-30", "is not a date"),
        ("layout: Poster", "layout: “Poster” is not one of these: article, rules"),
    ],
)
def test_an_unclear_value_is_refused_with_the_right_form(db, tmp_path, fields, reason):
    with pytest.raises(files.BadFile, match=reason):
        page_with(fields, tmp_path)


@pytest.mark.parametrize(
    ("text", "layout"), [("Article", "article"), ("RULES", "rules"), ("Print sheet", "sheet")]
)
def test_a_choice_may_be_written_as_the_admin_shows_it(db, tmp_path, text, layout):
    page = page_with(f"layout: {text}\ngame: Chinese Ten", tmp_path)
    assert (page.layout, page.game) == (layout, "chinese-ten")
