import shutil
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.utils.timezone import localdate

from rules.editing import files
from rules.models import Draft, Faq, OldAddress, Page, Picture, Product, RulesOnlyGame, SiteSettings, Synonyms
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
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content)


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
        (b"x" * 400_000, "over 300 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_nothing_changes(db, tmp_path, content, reason):
    write(tmp_path, "faqs/a.md", b"---\nquestion: Good?\n---\nYes.")
    write(tmp_path, "faqs/b.md", content)
    with pytest.raises(files.BadFile, match=f"b.md: .*{reason}"):
        files.import_folder(tmp_path)
    assert not Faq.objects.exists()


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
