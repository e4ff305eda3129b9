"""Content as Markdown files: a folder for each kind, and the fields above the text."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import frontmatter
import yaml
from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import BooleanField, ModelMultipleChoiceField

from rules import forms
from rules.editing import pictures
from rules.models import Content, OldAddress, Page, Picture, Shipped

SHIPPED = Path(__file__).parents[1] / "content"
# In this order, since pages name games, and products name pages.
KINDS: dict[str, type[forms.ContentForm]] = {
    "settings": forms.SiteSettingsForm,
    "synonyms": forms.SynonymsForm,
    "games": forms.RulesOnlyGameForm,
    "pages": forms.PageForm,
    "faqs": forms.FaqForm,
    "notices": forms.NoticeForm,
    "products": forms.ProductForm,
}
MOST_BYTES = 300_000


class BadFile(Exception):
    """The message names the file."""


def model(kind: str) -> Any:
    return KINDS[kind]._meta.model


def fields_of(kind: str, record: Content) -> dict[str, Any]:
    fields = dict(KINDS[kind](instance=record).initial)
    if "pages" in fields:
        fields["pages"] = sorted(page.key for page in fields["pages"])
    return fields


def as_text(kind: str, record: Content) -> str:
    fields = fields_of(kind, record)
    names = (name for name in KINDS[kind].base_fields if name not in ("body", "version"))
    head = {name: fields[name] for name in names if fields[name] != ""}
    if isinstance(record, Page) and (old := sorted(map(str, record.old_addresses.all()))):
        head["old_paths"] = old
    return f"{frontmatter.dumps(frontmatter.Post(fields['body'], **head), sort_keys=False, width=1000)}\n"


def export(folder: Path) -> int:
    files = {
        f"{kind}/{record.key}.md": as_text(kind, record).encode()
        for kind in KINDS
        for record in model(kind).objects.all()
    }
    for picture in Picture.objects.all():
        files[f"pictures/{picture.file.name}"] = picture.file.read()
        files[f"pictures/{picture.file.name}.md"] = f"{picture.alt}\n".encode()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return len(files)


def listed(folder: Path) -> Iterator[tuple[str, str, Path]]:
    """The kind, the key and the place of each file."""
    files = {file for file in folder.rglob("*.[mM][dD]") if not file.name.startswith(".")}
    for kind in (*KINDS, "pictures"):
        for file in sorted(file for file in files if file.is_relative_to(folder / kind)):
            files.remove(file)
            yield kind, file.relative_to(folder / kind).with_suffix("").as_posix(), file
    for file in files:
        raise BadFile(f"{file}: it must be in one of the folders {', '.join(KINDS)} or pictures.")


@transaction.atomic
def import_folder(folder: Path) -> int:
    """All files or none."""
    files = list(listed(folder))
    for kind, key, file in files:
        load(kind, key, file)
    return len(files)


@transaction.atomic
def load_shipped(folder: Path = SHIPPED) -> None:
    """Adds what is new, and updates what no editor has touched. Edits and deletions stay."""
    for kind, key, file in listed(folder):
        name, record = f"{kind}/{key}", model(kind).objects.filter(key=key).first()
        loaded_at = Shipped.objects.filter(name=name).values_list("loaded_at", flat=True).first()
        if loaded_at != (record and record.edited_at):
            continue
        path = read(file).get("path")
        if path and Page.objects.filter(path=path).exclude(key=key).exists():
            continue  # an editor has given that address to another page
        load(kind, key, file)
        Shipped(name, model(kind).objects.get(key=key).edited_at).save()


def read(file: Path) -> dict[str, Any]:
    try:
        if file.stat().st_size > MOST_BYTES:
            raise BadFile(f"{file}: it is over 300 KB.")
        head, body = frontmatter.parse(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise BadFile(f"{file}: it is not UTF-8. Save it again with that encoding.") from None
    except OSError as error:
        raise BadFile(f"{file}: {error.strerror}.") from None
    except (yaml.YAMLError, ValueError, TypeError, RecursionError) as error:
        raise BadFile(
            f"{file}: the fields at its top can't be read: {' '.join(str(error).split())}"
        ) from None
    return {**{str(name).strip().lower(): value for name, value in head.items()}, "body": body}


def load(kind: str, key: str, file: Path) -> None:
    try:
        if kind == "pictures":
            load_picture(file.with_suffix(""), read(file)["body"])
        else:
            load_record(kind, key, read(file))
    except ValidationError as error:
        raise BadFile(f"{file}: {' '.join(error.messages)}") from None
    except OSError as error:
        raise BadFile(f"{error.filename}: {error.strerror}.") from None


def load_record(kind: str, key: str, given: dict[str, Any]) -> None:
    record = model(kind).objects.filter(key=key).first() or model(kind)(key=key)
    old_paths = given.pop("old_paths", []) if kind == "pages" else []
    if len(key) > 120 or not isinstance(old_paths, list) or any(len(str(old)) > 100 for old in old_paths):
        raise ValidationError("its name is too long, or old_paths is not a list of addresses.")
    for name, value in given.items():
        check_kind_of_value(KINDS[kind].base_fields.get(name), name, value)
    defaults = KINDS[kind](instance=model(kind)()).initial
    version = KINDS[kind](instance=record).initial["version"]
    form = KINDS[kind]({**defaults, **given, "version": version}, instance=record)
    if not form.is_valid():
        raise ValidationError([f"{name}: {errors[0]}" for name, errors in form.errors.items()])
    if not record.pk or form.has_changed():
        form.save()
    for old in old_paths:
        OldAddress(str(old), record.pk).save()


def check_kind_of_value(field: object, name: str, value: object) -> None:
    if field is None:
        raise ValidationError(f"there is no field “{name}”.")
    if isinstance(field, BooleanField) != isinstance(value, bool):
        raise ValidationError(f"{name}: write true or false for a switch, and put other text in quotes.")
    if isinstance(value, list | dict) and not isinstance(field, ModelMultipleChoiceField):
        raise ValidationError(f"{name}: it must be one value. Put it in quotes.")


def load_picture(file: Path, alt: str) -> None:
    if not re.fullmatch(pictures.NAME, file.name):
        raise ValidationError("a picture must keep the name that it was exported with.")
    with file.open("rb") as content:
        pictures.redraw(content)  # only as a check: drawing it again would change it
    picture = Picture.objects.filter(file=file.name).first() or Picture(file=file.name)
    picture.alt = alt
    picture.full_clean()
    picture.save()
    data = file.read_bytes()
    transaction.on_commit(lambda: pictures.keep(file.name, data))
