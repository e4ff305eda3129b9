import http.client
import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from socket import IPPROTO_TCP, SO_RCVBUF, SOL_SOCKET, TCP_MAXSEG, socket
from threading import Barrier

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.visitor import Visitor


def press_quick_match_together(visitors, game):
    together = Barrier(len(visitors))

    def press(visitor):
        together.wait()
        return visitor.open(game, "quick")

    with ThreadPoolExecutor(len(visitors)) as threads:
        return list(threads.map(press, visitors))


def test_forty_people_at_once_make_ten_full_tables(site):
    visitors = [Visitor(site.url, f"P{number}") for number in range(40)]
    codes = press_quick_match_together(visitors, "chinese-ten")
    assert list(Counter(codes).values()) == [4] * 10
    for visitor in visitors[::7]:
        assert re.findall('data-status="(.*?)"', visitor.look()) == ["here"] * 3


def test_one_person_pressing_ten_times_at_once_takes_one_seat(site):
    ann = Visitor(site.url, "Ann")
    ann.open("underten", "room")
    assert len(set(press_quick_match_together([ann] * 10, "tens-solitaire"))) == 1
    assert 'data-stage="lobby"' in ann.look()


@pytest.mark.parametrize("announced", [True, False])
def test_a_large_body_is_refused_before_it_has_all_been_sent(site, announced):
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=10)
    connection.putrequest("POST", "/play/underten/bots/")
    connection.putheader(*(("Content-Length", 10**10) if announced else ("Transfer-Encoding", "chunked")))
    connection.endheaders(b"name=" if announced else b"fffff\r\n" + b"x" * 70_000)
    response = connection.getresponse()
    assert (response.status, response.read()) == (413, b"That request is too large: 64 KB at most.\n")


def test_a_huge_message_closes_its_socket_with_the_reason(site):
    ann = Visitor(site.url, "Ann")
    ann.open("underten", "room")
    with connect(**ann.socket()) as line:
        line.recv()
        line.send(json.dumps({"move": "x" * 70_000}))
        with pytest.raises(ConnectionClosed, match="1009"):
            line.recv(10)


def test_pushes_to_a_socket_that_is_slow_to_read_arrive_whole(site):
    ann, narrow = Visitor(site.url, "Ann"), socket()
    ann.open("underten", "room")
    narrow.setsockopt(SOL_SOCKET, SO_RCVBUF, 2048)
    narrow.setsockopt(IPPROTO_TCP, TCP_MAXSEG, 536)
    narrow.connect(("127.0.0.1", site.port))
    with connect(**ann.socket(), sock=narrow, max_queue=1) as line:
        first = line.recv(10)
        for _ in range(100):
            line.send(json.dumps({"seen": 0}))
        assert {line.recv(10) for _ in range(100)} == {first}
