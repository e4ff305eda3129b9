"""Saving one file as its record, through the form that the admin uses.

Each kind has a function that checks a file and returns the writes that it calls for, without making them.
So a file can be checked before a transaction begins.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import date
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.db import transaction
from django.forms import (
    DateField,
    DateTimeField,
    RegexField,
)

from rules import forms
from rules.editing import drafts, pictures, taken_addresses
from rules.editing.files.reading import (
    BadFile,
    find,
    model,
    read,
)
from rules.editing.files.values import checked_form, take
from rules.models import (
    Editable,
    OldAddress,
    Page,
    Picture,
    Shipped,
    Translation,
    new_token,
)
from rules.reading.cache import new_edition

Writes = list[Callable[[], object]]

LONGEST_KEY, LONGEST_PATH = 120, 100  # as in the models


def load(kind: str, key: str, file: Path, checked: Writes | None = None) -> None:
    with errors_naming(file):
        for write in checked or writes_for(kind, key, file):
            write()


def writes_for(kind: str, key: str, file: Path) -> Writes:
    given = read(file)
    if kind == "pictures":
        return picture_writes(file.with_suffix(""), given["body"])
    if kind == "drafts":
        return draft_writes(find("pages", key), given)
    if kind == "translation drafts":
        return draft_writes(find("translations", key), given)
    if kind == "translations":
        return translation_writes(key, given)
    if len(key) > LONGEST_KEY:
        raise ValidationError("its name is too long.")
    if kind == "pages":
        return page_writes(find(kind, key) or Page(key=key), given)
    return record_writes(find(kind, key) or model(kind)(key=key), given)


@contextmanager
def errors_naming(file: Path) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise BadFile(f"{file}: {' '.join(error.messages)}") from None
    except OSError as error:
        raise BadFile(f"{error.filename}: {error.strerror}.") from None


def record_writes(record: Editable, given: dict[str, Any]) -> Writes:
    form = checked_form(record, given)
    return [form.save] if not record.pk or form.has_changed() else []


def page_writes(page: Page, given: dict[str, Any]) -> Writes:
    old_paths, changed_on = given.pop("old_paths", []), take(given, "changed_on", DateField(required=False))
    if not isinstance(old_paths, list) or any(len(str(old)) > LONGEST_PATH for old in old_paths):
        raise ValidationError("old_paths is not a list of addresses.")
    if taken_addresses.is_taken(path := str(given.get("path"))):
        given["path"], old_paths = taken_addresses.beside(path, page.key), [*old_paths, path]
    check_address = partial(check_address_is_free, str(given.get("path")), page)
    check_address()
    is_moving = given.get("path") != page.path  # or new
    # Someone who edits an exported file leaves its date as it was. The page then gets today's.
    # A shipped page's date is only the day on which this site loaded it, so an earlier one is taken too.
    redated = changed_on and (
        not page.pk
        or changed_on > page.changed_on
        or (changed_on < page.changed_on and is_as_shipped("pages", page))
    )
    writes = record_writes(page, given)
    if writes and is_moving:
        writes.insert(0, check_address)  # again, since an earlier file may have taken it
    had = set(map(str, page.old_addresses.all())) if page.pk else set()
    writes += [OldAddress(path=old, page=page).save for old in map(str, old_paths) if old not in had]
    return [*writes, partial(redate, page, changed_on)] if redated else writes


def check_address_is_free(path: str, page: Page) -> None:
    if other := Page.objects.filter(path=path).exclude(key=page.key).first():
        way_out = f"Give one of them another, or delete that page, which is pages/{other.key}."
        raise ValidationError(f"path: “{other}” has this address already. {way_out}")


def redate(page: Page, day: date) -> None:
    Page.objects.filter(pk=page.pk).update(changed_on=day)
    new_edition()


def is_as_shipped(kind: str, record: Editable) -> bool:
    """Whether it came with the site, and no editor has saved it or a draft of it."""
    if type(record) in drafts.DRAFTS and drafts.of(record).exists():
        return False
    return Shipped.objects.filter(name=f"{kind}/{record.key}", loaded_at=record.edited_at).exists()


def translation_writes(key: str, given: dict[str, Any]) -> Writes:
    translation = find("translations", key) or Translation(key=key)
    before = copy(translation)
    form = checked_translation(translation, given)
    changed = set(form.changed_data)
    if changed == {"anchors"} and translation.anchors == anchors_shown(before):
        changed.clear()
    return [form.save] if not translation.pk or changed or translation.english != before.english else []


def checked_translation(translation: Translation, given: dict[str, Any]) -> forms.ContentForm:
    """New words are taken to follow today's English, unless the file holds the English that they follow."""
    if not (original := translation.original):
        raise ValidationError("a translation must have the same name as the English file.")
    english, before = given.pop("english", {}), translation.words()
    if not isinstance(english, dict) or not all(isinstance(words, str) for words in english.values()):
        raise ValidationError("english: leave it as it was exported, or remove it.")
    follows = given.pop("follows", "")
    made_without_text = english.get("body") == given["body"] == ""
    form = checked_form(translation, given, excused="body" if made_without_text else "")
    if english or translation.words() != before or follows == hash_of(original.words()):
        translation.english = english or original.words()
    return form


def anchors_shown(translation: Translation) -> str:
    return ",".join(translation.original.translated(translation).rendered.by_anchor)


def hash_of(words: dict[str, str]) -> str:
    return sha256(json.dumps(words, sort_keys=True).encode()).hexdigest()[:12]


def draft_writes(record: Page | Translation | None, given: dict[str, Any]) -> Writes:
    """It is always written, since it is kept as its differences from a record that may have changed."""
    if not record:
        raise ValidationError("a draft must have the same name as its page's file.")
    fields = {"publish_at": take(given, "publish_at", DateTimeField(required=False))}
    if token := take(given, "token", RegexField("^[0-9a-f]{32}$", required=False)):
        fields["token"] = token
    given["published"] = False
    if isinstance(record, Translation):
        form = checked_translation(record, given)
    else:  # publishing checks its address again
        is_in_use = Page.objects.filter(path=str(given.get("path"))).exists()
        form = checked_form(record, given, excused="path" if is_in_use else "")
    others = drafts.DRAFTS[type(record)].objects.filter(token=token).exclude(pk=record.pk)
    take_token = partial(others.update, token=new_token())  # from a deleted page's draft, say
    return [take_token, partial(drafts.save, form.instance, **fields)]


def check_picture(description: Path) -> None:
    file = description.with_suffix("")
    with errors_naming(description):
        if not re.fullmatch(pictures.NAME, file.name):
            raise ValidationError("a picture must keep the name that it was exported with.")
        with file.open("rb") as content:
            pictures.redraw(content)  # only as a check: drawing it again would change it


def picture_writes(file: Path, alt: str) -> Writes:
    picture = Picture.objects.filter(file=file.name).first() or Picture(file=file.name)
    if picture.pk and picture.alt == alt and default_storage.exists(file.name):
        return []
    picture.alt = alt
    picture.full_clean()
    return [picture.save, lambda: transaction.on_commit(partial(pictures.keep, file.name, file.read_bytes()))]
