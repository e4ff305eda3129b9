"""`extract_messages`"""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import write_po
from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils.translation.template import templatize

from rules.directives.measured import FIGURES, studies

# For each function that marks text: which arguments are the text and its plural, and which the context.
KEYWORDS: Any = DEFAULT_KEYWORDS | {
    "gettext_lazy": (1,),
    "Wording": (1,),
    "fact": ((1, "c"), 2),
    "plural_fact": ((1, "c"), 2, 3),
}


class Command(BaseCommand):
    help = "Lists all that is marked for translation. Django's makemessages can't read Jinja, or our facts."

    def handle(self, *args: Any, **options: Any) -> None:
        catalog, path = all_messages(), Path(settings.LOCALE_PATHS[0], "django.pot")
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            write_po(file, catalog, width=110)
        self.stdout.write(f"Wrote {len(catalog)} messages to {path}.")


def all_messages() -> Catalog:
    catalog = Catalog(project="Tens Table", fuzzy=False)
    for path, method, source in sources():
        found = extract(method, BytesIO(source.encode()), KEYWORDS, ["Translators:"], {"trimmed": "true"})
        for line, text, comments, context in found:
            place = str(path.relative_to(settings.ROOT)), line
            catalog.add(text, locations=[place], auto_comments=comments, context=context)
    for study in studies().values():
        for text in (study.title, study.method, study.corner, *study.columns, *dict(study.rows)):
            catalog.add(text.replace("%", "%%"), locations=[(FIGURES.name, 1)])
    return catalog


def sources() -> Iterator[tuple[Path, str, str]]:
    """Each file, the way that Babel is to read it, and its text."""
    for path in sorted([*settings.ROOT.glob("play/**/*.py"), *settings.ROOT.glob("rules/**/*.py")]):
        yield path, "python", path.read_text()
    for path in sorted(settings.ROOT.glob("templates/**/*.jinja")):
        yield path, "jinja2.ext:babel_extract", path.read_text()
    for path in sorted(settings.ROOT.glob("templates/**/*.html")):
        yield path, "python", "\n".join(map(str.strip, templatize(path.read_text()).splitlines()))
