"""Claims that restate, change or contradict one another, with no subject given."""

import pytest

from harness import DEFAULT_MODEL

NEXUS = "Nightly builds are stored on Nexus"
ARTIFACTORY = "Nightly builds are stored on Artifactory"
QUESTION = "where are nightly builds stored?"


def pushed(sayso, prompt=None):
    flags = [f"--prompt={prompt}"] if prompt else []
    return [item["text"] for item in sayso.json("context", *flags)["items"]]


def suggestions(sayso):
    return [one for one in sayso.json("proposals")["results"] if one["standing"] == "open"]


def load(sayso, *rows):
    """Imports the user's claims, each as (day of March, text)."""
    claims = [{"text": text, "by": "user", "at": f"2026-03-{day:02}"} for day, text in rows]
    sayso.load(claims, "--trusted", "--yes")


def test_a_rewording_joins_the_memory(sayso):
    first = sayso.add("Thumbnails are cached for 10 minutes")
    assert sayso.add("We cache thumbnails for ten mins") == first
    assert sayso.texts("list") == ["We cache thumbnails for ten mins"]


def test_an_agent_s_rewording_leaves_the_user_s_words(sayso):
    sayso.add("Thumbnails are cached for 10 minutes")
    sayso.run("add", "We cache thumbnails for ten mins")
    assert sayso.texts("list") == ["Thumbnails are cached for 10 minutes"]


@pytest.mark.parametrize(("model", "memories"), [(DEFAULT_MODEL, 1), (None, 2)])
def test_a_translation_joins_it_only_by_meaning(sayso, model, memories):
    if model:
        sayso.use_model(model)
    sayso.add("Flash a board with `idf.py -p /dev/ttyUSB0 flash monitor`")
    sayso.add("Kartı programlamak için `idf.py -p /dev/ttyUSB0 flash monitor` komutunu çalıştır")
    assert len(sayso.texts("list")) == memories


def test_a_contradiction_supersedes_and_can_be_undone(sayso):
    tabs = sayso.add("Always use tabs")
    sayso.add("Never use tabs")
    assert sayso.texts("list") == ["Never use tabs"]
    sayso.run("keep", "--yes", tabs)
    sayso.add("Do not use tabs")
    assert sorted(sayso.texts("list")) == ["Always use tabs", "Do not use tabs"]


def test_an_agent_s_contradiction_is_only_a_challenge(sayso):
    sayso.add("The batch size is 500")
    sayso.run("add", "The batch size is 900")
    assert sayso.texts("list") == ["The batch size is 500"]
    assert sayso.texts("list", "--held") == ["The batch size is 900"]


def test_an_agent_s_correction_is_only_a_challenge(sayso):
    sayso.add("queue: SQS")
    sayso.run("add", "The queue is Kafka, not SQS")
    assert sayso.texts("list", "--held") == ["The queue is Kafka, not SQS"]


@pytest.mark.parametrize(("subject", "count"), [("build tooling", 1), ("stack", 0)])
def test_only_near_subjects_get_a_suggestion(sayso, subject, count):
    sayso.add(NEXUS, "--subject=tooling")
    sayso.add(ARTIFACTORY, f"--subject={subject}")
    assert len(suggestions(sayso)) == count


HISTORY = [
    (1, "The batch size is 500"),
    (2, "The batch size is 900"),
    (3, "Batch size is set to 500"),
]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0), (0, 2, 1)])
@pytest.mark.parametrize("at_once", [True, False])
def test_after_a_b_a_only_a_is_current(sayso, order, at_once):
    rows = [HISTORY[n] for n in order]
    for batch in [rows] if at_once else [[row] for row in rows]:
        load(sayso, *batch)
    assert sayso.texts("list") == ["Batch size is set to 500"]


def test_a_replacement_outdates_a_row_that_is_imported_after_it(sayso):
    load(sayso, (9, "Use pnpm instead of npm"), (1, "We use npm"))
    assert sayso.texts("list") == ["Use pnpm instead of npm"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"project": "shop"}, {"project": "blog"}),
        ({"kind": "todo"}, {"kind": "todo"}),
        ({"kind": "session"}, {"kind": "fact"}),
    ],
)
def test_claims_that_cannot_conflict_have_no_tie(sayso, first, second):
    sayso.load(
        [{"text": "The batch size is 500"} | first, {"text": "The batch size is 900"} | second]
    )
    statuses = [one["status"] for one in sayso.json("list", "--all-projects")["results"]]
    assert statuses == ["current", "current"]


def test_each_folder_has_its_own_value(sayso):
    for folder, size in (("web", 500), ("api", 900)):
        (sayso.project / folder).mkdir()
        sayso.add(f"The batch size is {size}", f"--folder={folder}")
    assert len(sayso.texts("list")) == 2
    assert suggestions(sayso) == []


def test_an_unsure_change_keeps_both_and_pushes_the_newer(sayso):
    sayso.add(NEXUS)
    sayso.add(ARTIFACTORY)
    assert sayso.texts("list") == [ARTIFACTORY, NEXUS]
    assert [one["action"] for one in suggestions(sayso)] == ["replace"]
    assert pushed(sayso, QUESTION) == [ARTIFACTORY]
    [marked] = (line for line in sayso.run("context").stdout.splitlines() if "outdated" in line)
    assert marked.endswith(NEXUS)


def test_saying_the_older_again_turns_a_suggestion_round(sayso):
    for text in (NEXUS, ARTIFACTORY, NEXUS):
        sayso.add(text)
    assert len(suggestions(sayso)) == 1
    assert pushed(sayso, QUESTION) == [NEXUS]


def test_a_refused_suggestion_is_not_made_again(sayso):
    sayso.add(NEXUS)
    sayso.add(ARTIFACTORY)
    sayso.run("review", "reject", "--yes", suggestions(sayso)[0]["id"])
    sayso.add(ARTIFACTORY)
    assert suggestions(sayso) == []
    assert sorted(pushed(sayso)) == [ARTIFACTORY, NEXUS]


def test_a_suggestion_hides_nothing_of_a_higher_rank(sayso):
    sayso.add(NEXUS)
    sayso.run("add", ARTIFACTORY)
    assert len(suggestions(sayso)) == 1
    assert NEXUS in pushed(sayso)
    assert pushed(sayso, QUESTION) == [NEXUS]


def test_a_suggestion_hides_no_pin(sayso):
    sayso.add(NEXUS, "--pin")
    sayso.add(ARTIFACTORY)
    assert len(suggestions(sayso)) == 1
    assert NEXUS in pushed(sayso)


def test_a_prompt_in_the_old_words_gets_the_current_claim(sayso):
    sayso.add("queue: RabbitMQ with quorum exchanges")
    sayso.add("queue: SQS")
    assert pushed(sayso, "declare the rabbitmq quorum exchanges") == ["queue: SQS"]


def test_a_look_alike_that_is_asked_for_by_name_follows_the_newer(sayso):
    office = "SSH to the bastion is allowed from the Lisbon office network"
    vpn = "SSH to the bastion is allowed from the VPN"
    sayso.add(office)
    sayso.add(vpn)
    assert len(suggestions(sayso)) == 1
    assert pushed(sayso, "ssh from the lisbon office network") == [vpn, office]


def test_generated_look_alikes_stay_apart(sayso):
    sayso.load([{"text": f"Tenant {n} has a quota of {n % 7 + 1} GB"} for n in range(1500)])
    assert len(sayso.texts("list", "--limit=2000")) == 1500
    assert len(suggestions(sayso)) < 20
