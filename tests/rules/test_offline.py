import json
import re

from rules.models import Page
from rules.reading.offline import SAVED_AHEAD


def test_a_large_site_saves_only_its_pads_and_menus_ahead(db, client):
    Page.objects.bulk_create(Page(key=n, path=f"page-{n}", published=True, order=1) for n in range(400))
    Page.objects.create(path="menu", menu_label="Menu", published=True)
    Page.objects.create(path="pad", game="underten", layout="pad", published=True)
    Page.objects.create(path="draft", menu_label="Draft")
    ahead, once_read = map(json.loads, re.findall(r"= (\[.*\]);", client.get("/offline.js").text)[:2])
    assert ahead[:4] == ["/", "/offline/", "/pad/", "/menu/"]
    assert (len(ahead), len(ahead + once_read)) == (2 + SAVED_AHEAD, 404)
