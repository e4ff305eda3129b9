"""Finding the content files in a folder, and reading the fields and the text of each."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import frontmatter
import yaml
from frontmatter.default_handlers import YAMLHandler

from rules.editing.translations import other_languages
from rules.forms import KINDS
from rules.models import TRANSLATABLE, Translation

SHIPPED = Path(__file__).parents[2] / "content"
FOLDERS = ("pictures", *KINDS, "drafts")  # loaded in this order, since notices name pictures
DELETED = "deleted.txt"  # what a new site would have and this one lacks, one to a line
MOST_BYTES = 1_000_000  # the longest translation fits, with the English that it was made from
# Prefixes of the files and folders that text editors, sync tools and desktops add.
HIDDEN = (".", "~$", "__MACOSX", "@eaDir", "#recycle", "$RECYCLE.BIN")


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
    return Translation if kind == "translations" else KINDS[kind].Meta.model


def find(kind: str, key: str) -> Any:
    return model(kind).objects.filter(key=key).first()


def markdown_files(folder: Path) -> set[Path]:
    return {
        file
        for file in folder.rglob("*.[mM][dD]")
        if not any(part.startswith(HIDDEN) for part in file.relative_to(folder).parts)
    }


def listed(folder: Path) -> Iterator[tuple[str, str, Path]]:
    """The kind, the key and the place of each file."""
    files = markdown_files(folder)
    places = [(name, name, "") for name in FOLDERS]  # a folder, its kind, and how its keys begin
    for code, _name in other_languages():
        places += [(f"{code}/{kind}", "translations", f"{code}/{kind}/") for kind in TRANSLATABLE]
        places += [(f"{code}/drafts", "translation drafts", f"{code}/")]
    seen: dict[tuple[str, str], Path] = {}
    for place, kind, start in places:
        for file in sorted(file for file in files if file.is_relative_to(folder / place)):
            files.remove(file)
            key = start + file.relative_to(folder / place).with_suffix("").as_posix()
            if (twin := seen.setdefault((kind, key), file)) != file:
                raise BadFile(f"{file}: it has the same name as {twin.name}. Keep one of them.")
            yield kind, key, file
    for file in files:
        languages = ", ".join(language.code for language in other_languages())
        folders = f"{', '.join(FOLDERS)}, or in such a folder within {languages}"
        raise BadFile(f"{file}: it must be in one of the folders {folders}.")


def read_text(file: Path) -> str:
    try:
        if file.stat().st_size > MOST_BYTES:
            raise BadFile(f"{file}: it is over 1 MB.")
        return file.read_text(encoding="utf-8-sig").strip()
    except UnicodeDecodeError:
        raise BadFile(f"{file}: it is not UTF-8. Save it again with that encoding.") from None
    except OSError as error:
        raise BadFile(f"{file}: {error.strerror}.") from None


def read(file: Path) -> dict[str, Any]:
    text = read_text(file)
    try:
        head, body = frontmatter.parse(text, handler=frontmatter.detect_format(text, [TextFields()]))
    except (yaml.YAMLError, ValueError, TypeError, RecursionError) as error:
        raise BadFile(
            f"{file}: the fields at its top can't be read: {' '.join(str(error).split())}"
        ) from None
    fields: dict[str, Any] = {str(name).strip().lower(): value for name, value in head.items()}
    for switch in {"published", "checked"} & fields.keys():
        fields[switch] = yaml.SafeLoader.bool_values.get(str(fields[switch]).lower())
    return fields | {"body": body}
