import asyncio
import re
import subprocess
import sys

import pytest

from benchmarks.faults import survive
from benchmarks.party import Party
from benchmarks.servers import ROOT, Site
from benchmarks.visitor import Visitor


@pytest.mark.drill
def test_the_wheel_plays_a_game_from_any_directory(tmp_path):
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--no-compile",
    ]
    subprocess.run([*pip, "--target", tmp_path / "lib", ROOT], check=True, capture_output=True)
    site = Site(tmp_path, [tmp_path / "lib/bin/tens-table"], tmp_path, PYTHONPATH=str(tmp_path / "lib"))
    where = site.manage(
        "shell", "--no-imports", "-c", "from django.conf import settings; print(settings.ROOT)"
    )
    assert where.stdout.strip() == str(tmp_path / "lib/site_config")
    with site:
        reader = Visitor(site.url, "")
        page = reader.fetch("/underten/strategy/")
        assert "Hold a pair for a third" in page
        assert "馬上免費玩" in reader.fetch("/zh-hant/")
        assert "--felt" in reader.fetch(re.search(r"/static/bundles/frame\.\w+\.css", page)[0])
        assert asyncio.run(survive([Party([site.url], "chinese-ten", size=2)], lambda: None)) == []
