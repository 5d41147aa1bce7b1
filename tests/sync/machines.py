"""Several people's machines, of which any can be a hub on a free port of this one."""

import subprocess
from typing import Any

from harness import Sayso
from server.running import Server


class Machine(Sayso):
    """Its login is its folder's name."""

    hub: Server | None = None

    def serve(self, *flags: str) -> None:
        """Becomes a hub. After `stop`, it listens where it did before."""
        port = self.hub.greeting["hub"].split(":")[1] if self.hub else "0"
        self.hub = Server(self).start("--hub-bind=127.0.0.1", f"--hub-port={port}", *flags)

    def stop(self) -> None:
        if self.hub and self.hub.process:
            assert self.hub.stop() == 0

    def invite(self, *flags: str) -> str:
        if not self.hub:
            self.serve()
        code: str = self.json("invite", "--yes", *flags)["code"]
        return code

    def join(self, hub: "Machine", *flags: str) -> Any:
        """The flags are the invitation's."""
        as_me = ["--as-me"] if "--as-me" in flags else []
        return self.json("join", "--yes", *as_me, hub.invite(*flags))

    def sync(self) -> Any:
        """How it went with its first hub."""
        return self.json("sync")["hubs"][0]

    def statuses(self) -> dict[str, str]:
        """Of every claim, by its text."""
        return {row["text"]: row["status"] for row in self.json("list", "--history")["results"]}

    def make_repository(self, remote: str) -> None:
        for command in (["init", "--quiet"], ["remote", "add", "origin", remote]):
            subprocess.run(["git", *command], cwd=self.project, env=self.env, check=True)


def sync_all(*machines: Machine) -> None:
    """Twice round, so that each has what any had."""
    for machine in machines * 2:
        machine.sync()
