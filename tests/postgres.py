"""A real PostgreSQL of one test's own."""

import subprocess
from pathlib import Path
from urllib.parse import urlsplit

from harness import PATIENCE_SECONDS, ROOT


class Postgres:
    """The folder's path must be short, since the socket lies in it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.url = ""
        self.is_running = False

    @property
    def password(self) -> str:
        return urlsplit(self.url).password or ""

    def start(self) -> "Postgres":
        self.url = self._control("start")
        self.is_running = True
        return self

    def crash(self) -> None:
        self._control("crash")
        self.is_running = False

    def sql(self, statement: str) -> str:
        return self._control("sql", statement)

    def tables_holding(self, text: str) -> list[Path]:
        """The files of tables and indexes that hold the text, in any letter case."""
        self.sql("CHECKPOINT")
        files = (path for path in (self.folder / "data/base").rglob("*") if path.is_file())
        return [path for path in files if text.lower().encode() in path.read_bytes().lower()]

    def _control(self, action: str, *arguments: str) -> str:
        command = [str(ROOT / "scripts/postgres.sh"), action, str(self.folder), *arguments]
        return subprocess.check_output(command, text=True, timeout=PATIENCE_SECONDS).strip()
