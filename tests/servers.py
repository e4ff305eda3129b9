"""Real servers for tests, each on a free port of this machine."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def require(program):
    """Where a program is. Without it a test is skipped, except in CI."""
    if path := shutil.which(program):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} IS NOT INSTALLED")
    return None


def find_chromium():
    """Its build without a window is quicker, where it is installed."""
    return shutil.which("chromium-headless-shell") or require("chromium")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Site:
    """`manage.py serve`, in a process of its own."""

    def __init__(self, data_dir, hurried=True, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, *(["-m", "tests.hurried"] if hurried else ["manage.py"])]
        self.log = Path(data_dir) / f"{self.port}.log"
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "site_config.settings",
            "TENS_DATA_DIR": str(data_dir),
            **environment,
        }

    def start(self):
        with self.log.open("a") as log:
            command = [*self.command, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=self.environment, stdout=subprocess.PIPE, stderr=log, text=True
            )
        assert "Tens Table is at" in self.process.stdout.readline(), self.log.read_text()
        return self

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def manage(self, *arguments):
        command = [*self.command, *arguments]
        return subprocess.run(command, cwd=ROOT, env=self.environment, capture_output=True, text=True)

    __enter__ = start

    def __exit__(self, *error):
        self.stop()
