import pytest

SETTINGS = b'\xef\xbb\xbf{\r\n\t"env": {"TOKEN": "hunter2"},\r\n\t"hooks": {}\r\n}'
SERVERS = b'{"userID": 123456789012345678901234567890, "mcpServers": {"db": {"command": "db"}}}\n'


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def original(sayso):
    """Gives the user settings of their own."""
    (sayso.home / ".claude").mkdir()
    (sayso.home / ".claude/settings.json").write_bytes(SETTINGS)
    (sayso.home / ".claude.json").write_bytes(SERVERS)
    return files_under(sayso.home)


def state(sayso):
    [agent] = sayso.json("connect")["agents"]
    return agent["state"]


def test_a_dry_run_shows_the_change_and_makes_none(sayso, original):
    shown = sayso.run("connect", "claude", "--dry-run").stdout

    assert f"{sayso.program} hook claude" in shown
    assert "+ mcpServers.sayso" in shown
    assert "hunter2" not in shown
    assert files_under(sayso.home) == original


def test_connecting_twice_changes_nothing(sayso, original):
    assert len(sayso.json("connect", "claude")["changes"]) == 2
    connected = files_under(sayso.home)

    assert sayso.json("connect", "claude")["changes"] == []
    assert "- mcpServers.sayso" in sayso.run("disconnect", "claude", "--dry-run").stdout
    assert files_under(sayso.home) == connected


def test_disconnecting_restores_every_byte_and_keeps_private_copies(sayso, original):
    sayso.run("connect", "claude")
    assert state(sayso) == "connected"
    sayso.run("disconnect", "claude")
    assert state(sayso) == "disconnected"

    copies = files_under(sayso.store)
    assert files_under(sayso.home) == original | copies
    assert sorted(copies.values()) == sorted(original.values())
    assert {path.stat().st_mode & 0o777 for path in copies} == {0o600}
    assert sayso.store.stat().st_mode & 0o777 == 0o700


def test_one_unparsable_file_stops_every_edit(sayso, original):
    (sayso.home / ".claude.json").write_text('{\n  "cut": ')
    before = files_under(sayso.home)

    refusal = sayso.run("connect", "claude", status=1).stderr

    assert ".claude.json is not valid JSON: line 2" in refusal
    assert files_under(sayso.home) == before


def test_an_unknown_agent_is_a_usage_error(sayso):
    assert "choose from: claude" in sayso.run("connect", "clod", status=2).stderr
    assert state(sayso) == "absent"
