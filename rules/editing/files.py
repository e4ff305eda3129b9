"""Content as Markdown files: a folder for each kind, and the fields above the text."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import frontmatter
import yaml
from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import BooleanField, DateField, DateTimeField, Field, ModelMultipleChoiceField, RegexField
from frontmatter.default_handlers import YAMLHandler

from rules import forms
from rules.editing import drafts, pictures
from rules.models import Draft, Editable, OldAddress, Page, Picture, Shipped, new_token
from rules.reading.cache import new_edition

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
FOLDERS = (*KINDS, "drafts", "pictures")
MOST_BYTES = 300_000


class BadFile(Exception):
    """The message names the file."""


class TextFields(YAMLHandler):
    """Reads every value as text. Left to itself, YAML takes `010` for 8 and `10:20:30` for 37230."""

    def load(self, fm: str, **kwargs: object) -> Any:
        fm = re.sub(r"(?m)^(\w+:|-)\u00a0", r"\1 ", fm)  # as word processors write a space
        if cut_short := re.search(r"""(?m)^(\w+): +[^'"\s].* #\w""", fm):
            raise ValueError(f"{cut_short[1]}: # would start a comment. Put the value in quotes.")
        return super().load(fm, Loader=yaml.BaseLoader)


def model(kind: str) -> Any:
    return KINDS[kind]._meta.model


def fields_of(kind: str, record: Editable) -> dict[str, Any]:
    fields = dict(KINDS[kind](instance=record).initial)
    if "pages" in fields:
        fields["pages"] = sorted(page.key for page in fields["pages"])
    return fields


def as_text(kind: str, record: Editable) -> str:
    if not isinstance(record, Page):
        return file_text(kind, record)
    return file_text(
        kind, record, changed_on=record.changed_on, old_paths=sorted(map(str, record.old_addresses.all()))
    )


def draft_as_text(draft: Draft) -> str:
    return file_text("pages", draft.applied(), published=None, token=draft.token, publish_at=draft.publish_at)


def file_text(kind: str, record: Editable, **more: Any) -> str:
    fields = fields_of(kind, record)
    head = {name: fields[name] for name in KINDS[kind].base_fields if name not in ("body", "version")} | more
    post = frontmatter.Post(
        fields["body"], **{name: value for name, value in head.items() if value not in ("", [], None)}
    )
    return f"{frontmatter.dumps(post, sort_keys=False, width=1000)}\n"


def export(folder: Path) -> int:
    files = {
        f"{kind}/{record.key}.md": as_text(kind, record).encode()
        for kind in KINDS
        for record in model(kind).objects.all()
    }
    for draft in Draft.objects.select_related("page"):
        files[f"drafts/{draft.page.key}.md"] = draft_as_text(draft).encode()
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
    for kind in FOLDERS:
        for file in sorted(file for file in files if file.is_relative_to(folder / kind)):
            files.remove(file)
            yield kind, file.relative_to(folder / kind).with_suffix("").as_posix(), file
    for file in files:
        raise BadFile(f"{file}: it must be in one of the folders {', '.join(FOLDERS)}.")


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
        text = file.read_text(encoding="utf-8-sig").strip()
        head, body = frontmatter.parse(text, handler=frontmatter.detect_format(text, [TextFields()]))
    except UnicodeDecodeError:
        raise BadFile(f"{file}: it is not UTF-8. Save it again with that encoding.") from None
    except OSError as error:
        raise BadFile(f"{file}: {error.strerror}.") from None
    except (yaml.YAMLError, ValueError, TypeError, RecursionError) as error:
        raise BadFile(
            f"{file}: the fields at its top can't be read: {' '.join(str(error).split())}"
        ) from None
    fields: dict[str, Any] = {str(name).strip().lower(): value for name, value in head.items()}
    if "published" in fields:
        fields["published"] = yaml.SafeLoader.bool_values.get(str(fields["published"]).lower())
    return fields | {"body": body}


def load(kind: str, key: str, file: Path) -> None:
    try:
        if kind == "pictures":
            load_picture(file.with_suffix(""), read(file)["body"])
        elif kind == "drafts":
            load_draft(key, read(file))
        else:
            load_record(kind, key, read(file))
    except ValidationError as error:
        raise BadFile(f"{file}: {' '.join(error.messages)}") from None
    except OSError as error:
        raise BadFile(f"{error.filename}: {error.strerror}.") from None


def load_record(kind: str, key: str, given: dict[str, Any]) -> None:
    record = model(kind).objects.filter(key=key).first() or model(kind)(key=key)
    old_paths = given.pop("old_paths", []) if kind == "pages" else []
    changed_on = take(given, "changed_on", DateField(required=False)) if kind == "pages" else None
    if len(key) > 120 or not isinstance(old_paths, list) or any(len(str(old)) > 100 for old in old_paths):
        raise ValidationError("its name is too long, or old_paths is not a list of addresses.")
    # Someone who edits an exported file leaves its date as it was. The page then gets today's.
    redated = changed_on and (not record.pk or changed_on > record.changed_on)
    form = checked_form(kind, record, given)
    if not record.pk or form.has_changed():
        form.save()
    for old in old_paths:
        OldAddress(str(old), record.pk).save()
    if redated:
        Page.objects.filter(pk=record.pk).update(changed_on=changed_on)
        new_edition()


def load_draft(key: str, given: dict[str, Any]) -> None:
    if not (page := Page.objects.filter(key=key).first()):
        raise ValidationError("a draft must have the same name as its page's file.")
    fields = {"publish_at": take(given, "publish_at", DateTimeField(required=False))}
    if token := take(given, "token", RegexField("^[0-9a-f]{32}$", required=False)):
        Draft.objects.filter(token=token).exclude(page=page).update(
            token=new_token()
        )  # a deleted page's, say
        fields["token"] = token
    drafts.save(checked_form("pages", page, given | {"published": False}).instance, **fields)


def take(given: dict[str, Any], name: str, field: Field) -> Any:
    try:
        return field.clean(str(given.pop(name, "")))
    except ValidationError as error:
        raise ValidationError(f"{name}: {error.messages[0]}") from None


def checked_form(kind: str, record: Editable, given: dict[str, Any]) -> forms.ContentForm:
    for name, value in given.items():
        check_kind_of_value(KINDS[kind].base_fields.get(name), name, value)
    defaults = KINDS[kind](instance=model(kind)()).initial
    version = KINDS[kind](instance=record).initial["version"]
    form = KINDS[kind]({**defaults, **given, "version": version}, instance=record)
    if not form.is_valid():
        raise ValidationError([f"{name}: {errors[0]}" for name, errors in form.errors.items()])
    return form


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
