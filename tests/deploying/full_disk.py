"""A disk that is really full, which takes a mount, and so is part of `make deploy-drill`."""

import shutil
import subprocess
from zipfile import ZipFile

import pytest

from benchmarks.servers import Site
from tests.serving.test_backup import RELEASED, contents, refusal, run


@pytest.fixture
def disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "tmpfs", disk], check=True)
    yield disk
    subprocess.run(["umount", disk], check=True)


def resize(disk, kilobytes):
    subprocess.run(["mount", "-o", f"remount,size={kilobytes}k", disk], check=True)


def static_files(folder):
    """Without the manifest and the compressed copies, which hold the time that they were made."""
    files = (path for path in (folder / "static").rglob("*.*") if path.is_file())
    return {
        path.relative_to(folder): path.stat().st_size
        for path in files
        if path.suffix not in (".json", ".gz", ".br")
    }


def test_a_first_start_that_fills_the_disk_says_so_and_the_next_makes_it_good(disk, tmp_path):
    for kilobytes in (4, 200, 2000, 3500):
        resize(disk, kilobytes)
        assert "Traceback" not in refusal(Site(disk), "serve")
    resize(disk, 100_000)
    (tmp_path / "roomy").mkdir()
    with Site(disk), Site(tmp_path / "roomy"):
        assert static_files(disk) == static_files(tmp_path / "roomy")


def test_a_backup_that_fills_the_disk_leaves_the_older_one(disk, tmp_path):
    with ZipFile(RELEASED) as archive:
        archive.extractall(tmp_path / "data")
    (disk / "backup.zip").write_bytes(b"older")
    for kilobytes in (100, 540, 700):
        resize(disk, kilobytes)
        said = refusal(Site(tmp_path / "data"), "backup", disk / "backup.zip")
        assert "full" in said or "No space" in said or "disk I/O" in said
        assert contents(disk) == {disk / "backup.zip": b"older"}


def test_a_restore_that_fills_the_disk_changes_nothing_and_can_be_tried_again(disk):
    run(site := Site(disk), "check")
    key = (disk / "secret-key").read_bytes()
    taken = shutil.disk_usage(disk).used // 1024  # mostly by the compiled translations
    for free in (100, 500, 1000, 1400):
        resize(disk, taken + free)
        assert "Nothing was changed" in refusal(site, "restore", RELEASED)
        assert {path.name for path in contents(disk)} == {"secret-key", "db.sqlite3"}
        assert (disk / "secret-key").read_bytes() == key
    resize(disk, 100_000)
    assert "with 6 games" in site.manage("restore", RELEASED).stdout
