"""One project stays one, and two stay two."""

import shutil
import subprocess
import uuid

import pytest

CLAIM = ["we use pnpm"]


@pytest.fixture
def git(sayso):
    def run(folder, *arguments):
        identity = ["-c", "user.name=dev", "-c", "user.email=dev@example.com"]
        subprocess.run(["git", *identity, *arguments], cwd=folder, env=sayso.env, check=True)

    return run


def repository(git, folder, remote=None):
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "--quiet")
    git(folder, "commit", "--quiet", "--allow-empty", "--message", f"start {uuid.uuid4()}")
    if remote:
        git(folder, "remote", "add", "origin", remote)
    return folder


@pytest.mark.parametrize("remote", [None, "https://example.com/team/shop.git"])
def test_a_project_is_found_after_a_move_clone_worktree_or_new_remote(sayso, git, remote):
    repository(git, sayso.project, remote)
    sayso.add(*CLAIM)
    moved = sayso.project.rename(sayso.home / "store-front")
    (moved / "src").mkdir()
    git(moved, "worktree", "add", "--quiet", "../feature")
    git(sayso.home, "clone", "--quiet", moved, "clone")
    git(moved, "config", "remote.origin.url", "git@example.org:other/name.git")
    for folder in ("store-front/src", "feature", "clone"):
        assert sayso.texts("list", cwd=sayso.home / folder) == CLAIM, folder


def test_a_project_is_found_after_a_move_to_another_disk(sayso, git):
    repository(git, sayso.project)
    sayso.add(*CLAIM)
    moved = shutil.copytree(sayso.project, sayso.home / "elsewhere")
    shutil.rmtree(sayso.project)
    assert sayso.texts("list", cwd=moved) == CLAIM


def test_any_spelling_of_the_remote_finds_it_and_no_password_is_kept(sayso, git):
    repository(git, sayso.project, "https://dev:hunter2@example.com/team/shop.git")
    sayso.add(*CLAIM)
    other = repository(git, sayso.home / "other", "git@example.com:team/shop")
    assert sayso.texts("list", cwd=other) == CLAIM
    assert sayso.files_holding("hunter2") == []


def test_unrelated_folders_of_one_name_stay_apart(sayso, git):
    repository(git, sayso.project)
    sayso.add(*CLAIM)
    namesake = repository(git, sayso.home / "work/shop")
    assert sayso.texts("list", cwd=namesake) == []
    assert sayso.json("add", "we use yarn", cwd=namesake)["project"] == "shop-2"

    shutil.rmtree(sayso.project)
    repository(git, sayso.project)
    assert sayso.texts("list") == []


def test_a_fork_does_not_get_the_project_by_its_history(sayso, git):
    repository(git, sayso.project, "https://example.com/team/shop.git")
    sayso.add(*CLAIM)
    git(sayso.home, "clone", "--quiet", "shop", "fork")
    git(sayso.home / "fork", "remote", "set-url", "origin", "https://example.com/them/shop.git")
    assert sayso.texts("list", cwd=sayso.home / "fork") == []


def test_a_plain_folder_covers_what_is_below_it_but_the_home_does_not(sayso):
    sayso.add("said at home", cwd=sayso.home)
    sayso.add(*CLAIM)
    (sayso.project / "src").mkdir()
    assert sayso.texts("list", cwd=sayso.project / "src") == CLAIM


def test_global_shows_everywhere_unless_the_project_says_otherwise(sayso):
    sayso.add("indent: tabs", "--global")
    sayso.add("indent: two spaces")
    assert sayso.texts("list") == sayso.texts("search", "indent") == ["indent: two spaces"]
    assert "tabs" not in sayso.json("context")["text"]
    assert sayso.texts("list", env={"SAYSO_PROJECT": "blog"}) == ["indent: tabs"]


def test_an_agent_cannot_hide_the_users_global_claim(sayso):
    sayso.add("force push: never", "--global")
    sayso.run("add", "force push: fine")
    assert "force push: never" in sayso.texts("list")


def test_a_git_file_cannot_point_into_another_project(sayso, git):
    repository(git, sayso.project)
    sayso.add(*CLAIM)
    git(sayso.project, "worktree", "add", "--quiet", "../feature")
    archive = sayso.home / "archive"
    archive.mkdir()
    for target in (".git", ".git/worktrees/feature"):
        (archive / ".git").write_text(f"gitdir: ../shop/{target}\n")
        assert sayso.texts("list", cwd=archive) == []


def test_a_folder_can_leave_the_project_that_it_was_taken_for(sayso, git):
    repository(git, sayso.project, "https://example.com/template.git")
    sayso.add(*CLAIM)
    other = repository(git, sayso.home / "other", "https://example.com/template.git")
    sayso.add("said before leaving", cwd=other)
    sayso.run("project", "new", "--yes", "client-b", cwd=other)
    assert sayso.texts("list", cwd=other) == []
    assert len(sayso.texts("list")) == 2


def test_a_purge_holds_across_united_projects(sayso):
    sayso.add("queue: RabbitMQ")
    secret = sayso.add("queue: Kafka", "--project=old")
    sayso.run("project", "unite", "--yes", "old")
    sayso.run("purge", "--yes", secret)
    sayso.run("add", "queue: Kafka", status=1)
    assert sayso.texts("list") == []


def test_reads_reach_other_projects_only_when_asked(sayso):
    sayso.add("the blog uses Hugo", "--project=blog")
    assert sayso.texts("search", "Hugo") == []
    assert sayso.texts("search", "--project=Blog", "Hugo") == ["the blog uses Hugo"]
    assert sayso.texts("search", "--all-projects", "Hugo") == ["the blog uses Hugo"]


def test_projects_are_named_united_and_separated(sayso):
    sayso.add("queue: RabbitMQ", "--project=old")
    sayso.add("Node 22 is required", "--project=old")
    sayso.add("queue: SQS")
    assert "another project" in sayso.run("project", "name", "--yes", "old", status=1).stderr
    sayso.run("project", "name", "--yes", "store")
    assert [each["name"] for each in sayso.json("project list")["projects"]] == ["old", "store"]

    sayso.run("project", "unite", "--yes", "old")
    assert sayso.texts("list") == ["queue: SQS", "Node 22 is required"]
    sayso.run("project", "separate", "--yes", "old")
    assert sayso.texts("list") == ["queue: SQS"]
    assert "queue: RabbitMQ" in sayso.texts("list", "--project=old")
