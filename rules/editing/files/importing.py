"""Loading a whole folder: an export, or the content that ships with the site."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction

from rules.editing.files.loading import (
    Writes,
    check_picture,
    errors_naming,
    hash_of,
    is_as_shipped,
    load,
    writes_for,
)
from rules.editing.files.reading import DELETED, SHIPPED, BadFile, find, listed, read, read_text
from rules.forms import KINDS
from rules.models import (
    TRANSLATABLE,
    OldAddress,
    Page,
    Shipped,
    Translation,
)
from rules.reading.cache import edition

File = tuple[str, str, Path]  # as `listed` gives it

CHECKED_ONLY_AHEAD = ("pages", "faqs", "translations")  # the kinds that come in hundreds


class Imported(NamedTuple):
    files: int
    removed: list[str]
    kept: list[str]  # listed as deleted, but this site's editors have made or changed them


def import_folder(folder: Path) -> Imported:
    """All files or none. On SQLite its transaction holds up every move, so what can be is done before it."""
    files, has_list = list(listed(folder)), (folder / DELETED).exists()
    lines = [line.strip() for line in read_text(folder / DELETED).splitlines()] if has_list else []
    addresses = {line.strip("/") for line in lines if line.startswith("/")}
    records = {line: kind_and_key(line, folder) for line in lines if line and not line.startswith("/")}
    with_a_file = {(kind, key) for kind, key, _file in files}
    imported = Imported(len(files) + has_list, [], [])
    for kind, _key, file in files:
        if kind == "pictures":
            check_picture(file)
    checked_in, changes = edition(), check_ahead(files)
    pages = {key: read(file) for kind, key, file in changes if kind == "pages"}
    with transaction.atomic():
        if edition() != checked_in:  # an editor has saved something since
            changes = dict.fromkeys(changes)
        for line, (kind, key) in records.items():
            if (kind, key) in with_a_file or not (record := find(kind, key)):
                continue
            if is_as_shipped(kind, record):
                record.delete()
                imported.removed.append(line)
            else:
                imported.kept.append(line)
        unused = addresses - set(OldAddress.objects.values_list("path", flat=True))
        with pages_moving(pages):
            for each, writes in changes.items():
                load(*each, writes)
        OldAddress.objects.filter(path__in=unused).delete()  # made only just now, as a shipped page moved
    return imported


def check_ahead(files: list[File]) -> dict[File, Writes | None]:
    """The files that change anything, with their writes. None for one that depends on those before it."""
    changes: dict[File, Writes | None] = {}
    changed: set[str] = set()
    for kind, key, file in files:
        try:
            writes: Writes | None = writes_for(kind, key, file)
        except ValidationError:  # such as a page about a game that is new
            writes = None
        has_new_english = kind == "translations" and key.partition("/")[2] in changed
        if writes != [] or (has_new_english and follows_other_english(key, file)):
            changes[kind, key, file] = writes if kind in CHECKED_ONLY_AHEAD and not has_new_english else None
            changed.add(f"{kind}/{key}")
    return changes


def follows_other_english(key: str, file: Path) -> bool:
    """A translation can catch up with the English and keep its words."""
    return read(file).get("follows") not in (None, hash_of(find("translations", key).english))


def kind_and_key(line: str, folder: Path) -> tuple[str, str]:
    first, _, rest = line.partition("/")
    if line.isprintable() and first in KINDS:
        return first, rest
    if line.isprintable() and rest.partition("/")[0] in TRANSLATABLE:
        return "translations", line
    raise BadFile(f"{folder / DELETED}: {line!r} is not the name of a record, such as pages/tens.")


@contextmanager
def pages_moving(given: dict[str, dict[str, Any]]) -> Iterator[None]:
    """Lets the pages in `given` take each other's addresses, whatever order they are loaded in."""
    wanted = {str(fields.get("path")): key for key, fields in given.items()}
    in_the_way = [
        page
        for page in Page.objects.filter(key__in=given)
        if wanted.get(page.path, page.key) != page.key and given[page.key].get("path") != page.path
    ]
    for page in in_the_way:
        Page.objects.filter(pk=page.pk).update(path=f"moving {page.pk}")  # no real address has a space
    yield
    for page in in_the_way:
        OldAddress.objects.filter(path=f"moving {page.pk}").delete()
        OldAddress.objects.get_or_create(path=page.path, defaults={"page": page})
    for key, fields in given.items():  # again, since a page that moved later may have claimed one
        for old in fields.get("old_paths", []):
            OldAddress(str(old), Page.objects.get(key=key).pk).save()


def load_shipped(folder: Path = SHIPPED) -> None:
    """Adds what is new, and updates what no editor has touched. Edits and deletions stay.

    Most commands begin with this, while the site may be running. So only a change takes a transaction.
    """
    for kind, key, file in listed(folder):
        if shipped_writes(kind, key, file, folder):
            with transaction.atomic():
                if writes := shipped_writes(kind, key, file, folder):  # unless an editor has just saved it
                    load(kind, key, file, writes)
                    Shipped(f"{kind}/{key}", find(kind, key).edited_at).save()


def shipped_writes(kind: str, key: str, file: Path, folder: Path) -> Writes:
    record = find(kind, key)
    loaded_at = Shipped.objects.filter(name=f"{kind}/{key}").values_list("loaded_at", flat=True).first()
    if loaded_at != (record and record.edited_at):
        return []
    given = read(file)
    if "path" in given and Page.objects.filter(path=given["path"]).exclude(key=key).exists():
        return []  # an editor has given that address to another page
    if kind == "translations":
        return shipped_translation_writes(record or Translation(key=key), given, folder)
    with errors_naming(file):
        return writes_for(kind, key, file)


def shipped_translation_writes(translation: Translation, given: dict[str, Any], folder: Path) -> Writes:
    """It was made from the shipped English, which an editor may since have changed.

    It skips the form's checks, which the tests have made, since they would slow each start.
    """
    source = folder / f"{translation.key.partition('/')[2]}.md"
    if not (translation.original and source.exists()):
        return []
    english, names = read(source), translation.words()
    fields: dict[str, Any] = {name: given.get(name, "").strip() for name in names}
    fields["english"] = {name: english.get(name, "").strip() for name in names}
    if all(vars(translation)[name] == value for name, value in fields.items()):
        return []
    vars(translation).update(fields)
    return [translation.save]
