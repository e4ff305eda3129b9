import asyncio
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import psycopg
import pytest

from benchmarks.faults import survive
from benchmarks.party import Party, Push
from benchmarks.servers import Site
from benchmarks.visitor import Visitor


def run(site, *arguments):
    answer = site.manage(*arguments)
    assert (answer.returncode, answer.stderr) == (0, "")


def rows(backup, folder):
    with (
        ZipFile(backup) as archive,
        closing(sqlite3.connect(archive.extract("db.sqlite3", folder))) as database,
    ):
        tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        return {
            table: sorted(database.execute(f"SELECT * FROM {table}"), key=lambda row: str(row[:2]))
            for (table,) in database.execute(tables).fetchall()
        }


@pytest.mark.drill
def test_a_live_site_moves_to_postgresql_and_its_game_goes_on(site, cluster, tmp_path):
    party = Party([site.url], "chinese-ten", size=2, timer="off")
    host = party.seats[0].visitor
    hand = Push.read(host.look()).moves
    (site.log.parent / "uploads").mkdir(exist_ok=True)
    (site.log.parent / "uploads/kept.webp").write_bytes(b"picture")
    run(site, "backup", tmp_path / "sqlite.zip")
    with psycopg.connect(cluster[1].url, autocommit=True) as postgres:
        postgres.execute("CREATE DATABASE moved")
    moved = Site(tmp_path, DATABASE_URL=cluster[1].url.removesuffix("postgres") + "moved")
    run(moved, "restore", tmp_path / "sqlite.zip")
    assert (tmp_path / "uploads/kept.webp").read_bytes() == b"picture"
    assert "already has people or games" in moved.manage("restore", tmp_path / "sqlite.zip").stderr

    run(moved, "backup", tmp_path / "postgresql.zip")
    before, after = (rows(tmp_path / f"{name}.zip", tmp_path / name) for name in ("sqlite", "postgresql"))
    assert {table: len(each) for table, each in after.items()} == {
        table: len(each) for table, each in before.items()
    }
    assert all(before[table] == after[table] for table in ("play_move", "play_user", "rules_page"))

    with moved:
        for seat in party.seats:
            seat.urls, seat.visitor.url = [moved.url], moved.url
        assert Push.read(host.look()).moves == hand
        assert asyncio.run(survive([party], lambda: None)) == []
        assert Visitor(moved.url, "New").open("underten", "room")


@pytest.mark.parametrize("content", [None, b"PK\x03\x04 cut short"])
def test_a_file_that_is_no_backup_gets_one_line(tmp_path, content):
    if content is not None:
        (tmp_path / "backup.zip").write_bytes(content)
    answer = Site(tmp_path).manage("restore", tmp_path / "backup.zip")
    assert (answer.returncode, len(answer.stderr.splitlines())) == (1, 1)
    assert "backup.zip" in answer.stderr
