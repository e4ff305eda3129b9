"""The throwaway machine that `confine` makes, and someone at its terminal with the guide open."""

import os
import pty
import re
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.servers import ROOT

NAME = "cards.example.org"
JOURNAL = Path("/run/drill/journal")
PASSWORD = "felt and forty cards"
ANSWERS = {"Username": "Zoë", "Email address": "", "Password:": PASSWORD, "Password (again)": PASSWORD}


def read_guide():
    """By heading, each block of code and the path to save it as. A block with no path is commands."""
    sections, text = {}, (ROOT / "docs/deploying.md").read_text()
    parts = r"^##+ ([^\n]+)|Save this as `([^`]+)`:\n|^```(\w*)\n(.*?)^```"
    for title, save_as, language, code in re.findall(parts, text, re.MULTILINE | re.DOTALL):
        if title:
            heading, path = title, ""
        elif save_as:
            path = save_as
        elif language != "text":  # an example, for the reader to adapt
            assert path or language == "sh", code
            sections.setdefault(heading, []).append((path, code))
            path = ""
    return sections


GUIDE = read_guide()
followed = set()


def follow(heading):
    followed.add(heading)
    said = ""
    for path, code in GUIDE[heading]:
        if path:
            Path(path).write_text(code)
        else:
            said += type_in(code)
    return said


def type_in(commands):
    """At a terminal, since `createsuperuser` asks its questions nowhere else."""
    terminal, line = pty.openpty()
    shell = subprocess.Popen(["bash", "-ec", commands], cwd=ROOT, stdin=line, stdout=line, stderr=line)
    os.close(line)
    said, answers = b"", dict(ANSWERS)
    with suppress(OSError), os.fdopen(terminal, "r+b", buffering=0) as screen:  # reading fails at the end
        while more := screen.read(4096):
            said += more
            for question in list(answers):
                if said.rpartition(b"\n")[2].startswith(question.encode()) and said.endswith(b": "):
                    screen.write(f"{answers.pop(question)}\n".encode())
    assert shell.wait() == 0, f"{commands}\n{said.decode()}"
    return said.decode()


def run(commands):
    return subprocess.run(["bash", "-ec", commands], capture_output=True, text=True)


def wait_until(condition):
    """Services start and reload in the background."""
    for _ in range(600):
        if condition():
            return
        time.sleep(0.1)
    raise AssertionError(f"It never happened. The journal says: {JOURNAL.read_text()}")


def wait_until_serving(*ports):
    wait_until(lambda: all(run(f"curl --fail 127.0.0.1:{port}/healthz").returncode == 0 for port in ports))
    wait_until(lambda: not any("shutting down" in " ".join(each.cmdline()) for each in nginx_processes()))


def nginx_processes():
    return [each for each in psutil.process_iter(["name"]) if each.info["name"] == "nginx"]


def make_it_new():
    """As Debian is just after it has installed the guide's packages, whatever this machine was used for."""
    assert Path("/run/drill/wheels").is_mount(), "This would change the machine. Use `make deploy-drill`."
    JOURNAL.touch()
    for stand_in in (Path(__file__).parent / "stand_ins").iterdir():
        shutil.copy(stand_in, "/usr/local/sbin")
    Path("/etc/hosts").write_text(f"127.0.0.1 localhost {NAME}\n::1 {NAME}\n")
    Path("/etc/apt/apt.conf.d/99drill").write_text('APT::Get::Upgrade "false";\n')
    if "Package: certbot\n" not in (packages := Path("/var/lib/dpkg/status")).read_text():
        stand_in = "Package: certbot\nStatus: install ok installed\nVersion: 1\nArchitecture: all\n"
        packages.write_text(f"{packages.read_text()}\n{stand_in}")
    os.environ.update(
        PIP_CONFIG_FILE=os.devnull,
        PIP_NO_INDEX="1",
        PIP_FIND_LINKS="/run/drill/wheels",
        SSL_CERT_FILE=f"/etc/letsencrypt/live/{NAME}/fullchain.pem",
        CURL_CA_BUNDLE=f"/etc/letsencrypt/live/{NAME}/fullchain.pem",
    )
    del os.environ["PYTHONPATH"], os.environ["DJANGO_SETTINGS_MODULE"]
    services = subprocess.run(
        """
        userdel tens || true
        rm -rf /opt/tens-table /var/lib/tens-table /var/backups/tens-table /etc/letsencrypt
        rm -rf /etc/nginx/conf.d/* /etc/postgresql/* /var/lib/postgresql/*
        nginx
        runuser -u redis -- redis-server --bind 127.0.0.1 --dir /tmp --save '' --daemonize yes
        install -d -o postgres -g postgres /run/postgresql
        # With no locale, as on many new servers, its databases are SQL_ASCII unless they are told otherwise.
        LANG=C pg_createcluster --start "$(ls /usr/lib/postgresql | tail -1)" main
        """,
        shell=True,
        stdin=subprocess.DEVNULL,
    )
    assert services.returncode == 0
