from typing import Any

from django.db import migrations
from django.db.models.functions import TruncDate


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("rules", model).objects.using(schema_editor.connection.alias)

    for model in ("Page", "HistoricalPage"):
        rows(model).update(changed_on=TruncDate("edited_at"))
    for product in rows("Product").all():
        keys = sorted(page.key for page in product.pages.all())
        rows("Product").filter(pk=product.pk).update(page_keys=keys)
        rows("HistoricalProduct").filter(id=product.pk, edited_at=product.edited_at).update(page_keys=keys)


class Migration(migrations.Migration):
    dependencies = [("rules", "0002_editors_desk")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
