"""Uploads and URLs, read by the real programs, and `sayso ingest`."""

import json
import signal
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest

from server import documents
from server.loopback import serving
from server.running import eventually
from server.transcriber import whisper_command

SENTENCE = "The garden gate is painted green, and the key is under the flower pot."
PAGE = f"<html><title>Our house</title><script>hidden()</script><p>{SENTENCE}</p></html>"
UPLOAD = "/ns/home/document/file"


@pytest.fixture
def site(tmp_path):
    """The URL of a page on this machine."""
    (tmp_path / "site/house").mkdir(parents=True)
    (tmp_path / "site/house/index.html").write_text(PAGE)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with serving(handler) as url:
        yield f"{url}/house"


@pytest.fixture
def slow_clip(idle, tmp_path):
    """Uploads a clip whose transcriber waits for a file, and gives the clip's id and that file."""
    gate = tmp_path / "gate"
    script = f"touch {gate}.waits; until test -e {gate}; do sleep 0.05; done; echo spoken at last"
    idle.configure(f"transcriber = {json.dumps(['sh', '-c', script, '{}'])}")
    clip = idle.start().upload(UPLOAD, "clip.wav", documents.spoken_wav("hello"))["id"]
    eventually(gate.with_suffix(".waits").exists)
    return clip, gate


@pytest.mark.parametrize(
    ("make", "kind"),
    [
        (documents.text_pdf, "pdf"),
        (documents.scan_pdf, "pdf"),
        (documents.scan_png, "image"),
        (documents.docx, "text"),
        (documents.xlsx, "text"),
        (documents.pptx, "text"),
        (documents.spoken_wav, "audio"),
        (documents.spoken_mp4, "video"),
    ],
)
def test_a_file_is_found_by_its_content(idle, make, kind):
    if kind in ("audio", "video"):
        idle.configure(f"transcriber = {json.dumps(whisper_command())}")
    server = idle.start()
    receipt = server.upload(UPLOAD, "upload", make(SENTENCE), {"metadata": '{"room": "hall"}'})
    assert receipt["status"] == "queued"
    document = server.settled(receipt["id"])
    assert (document["status"], document["type"]) == ("done", kind), document
    assert document["metadata"] == {"room": "hall"}
    assert "flower pot" in " ".join(server.search("home", "where is the key?")[0].lower().split())


def test_code_is_split_at_its_definitions(server):
    body = "".join(f"    total += {n}  # one more step of the sum\n" for n in range(20))
    code = "\n\n".join(f"def step_{name}(total):\n{body}    return total\n" for name in "abc")
    document = server.settled(server.upload(UPLOAD, "steps.py", code.encode())["id"])["id"]
    chunks = server.get(f"/v3/documents/{document}/chunks")["chunks"]
    assert [chunk["content"][:10] for chunk in chunks] == [f"def step_{name}" for name in "abc"]


def test_a_page_is_fetched_only_from_an_allowed_address(idle, site):
    server = idle.start()
    refused = server.settled(server.post("/ns/home/document", {"content": site})["id"])
    assert refused["status"] == "failed"
    assert "--allow-private" in refused["error"]
    assert server.stop() == 0

    server.start("--allow-private=127.0.0.1")
    page = server.settled(server.add("home", site))
    assert (page["id"], page["title"], page["type"]) == (refused["id"], "Our house", "webpage")
    assert (page["url"], page["content"]) == (site, f"Our house\n\n{SENTENCE}")


def test_a_file_is_replaced_or_relabelled_and_a_retry_adds_nothing(server):
    fields = {"metadata": '{"room": "hall"}'}
    document = server.upload(UPLOAD, "a.txt", b"first words", fields)["id"]
    server.settled(document)
    assert server.upload(UPLOAD, "a.txt", b"first words", fields) == {
        "id": document,
        "status": "done",
    }
    server.upload(f"{UPLOAD}/{document}", "b.txt", b"second words", method="PATCH")
    assert server.settled(document)["metadata"] == {"room": "hall"}
    server.upload(f"{UPLOAD}/{document}", "c.txt", b"third words")
    replaced = server.settled(document)
    assert (replaced["content"], replaced["metadata"]) == ("third words", {})


def test_a_bad_document_fails_with_its_reason(idle, tmp_path):
    idle.sayso.env["PATH"] = str(tmp_path)
    server = idle.start()
    for name, content, words in [
        ("noise.bin", bytes(range(256)), "format"),
        ("a.pdf", documents.text_pdf(SENTENCE), "poppler"),
    ]:
        failed = server.settled(server.upload(UPLOAD, name, content)["id"])
        assert (failed["status"], failed["content"]) == ("failed", None)
        assert words in failed["error"]
    assert server.get("/v3/documents/processing")["totalCount"] == 0


def test_a_slow_document_blocks_nothing_and_can_be_deleted(idle, slow_clip):
    clip, _ = slow_clip
    assert idle.settled(idle.upload(UPLOAD, "a.txt", b"quick")["id"])["status"] == "done"
    [waiting] = idle.get("/v3/documents/processing")["documents"]
    assert (waiting["id"], waiting["status"]) == (clip, "extracting")
    idle.call("DELETE", f"/v3/documents/{clip}", status=204)
    eventually(lambda: not any((idle.sayso.store / "converting").iterdir()))


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_the_queue_survives_the_end_of_the_server(idle, slow_clip, how):
    clip, gate = slow_clip
    idle.stop(how)
    gate.touch()
    assert idle.start().settled(clip)["content"] == "spoken at last"


def test_ingest_reads_files_folders_and_pages_with_no_server(sayso, site):
    folder = sayso.project / "docs"
    folder.mkdir()
    (folder / "plan.pdf").write_bytes(documents.text_pdf("The launch is planned for October."))
    (folder / "notes.md").write_bytes("\ufeff# Notes\r\n\r\nThe boiler is old.\r\n".encode())
    (folder / "noise.bin").write_bytes(bytes(range(256)))
    (folder / ".env").write_text("HIDDEN=boiler")
    reply = sayso.json("ingest", "docs", site, "--allow-private=127.0.0.1")
    assert [one["status"] for one in reply["documents"]] == ["skipped", "done", "done", "done"]
    assert sayso.texts("search", "boiler") == ["# Notes\n\nThe boiler is old."]
    assert sayso.texts("search", "launch") == ["The launch is planned for October."]
    assert SENTENCE in sayso.texts("search", "flower pot")[0]

    (folder / "notes.md").write_text("The boiler is new.")
    assert sayso.run("ingest", "notes.md", cwd=folder).stdout == "notes.md: 1 passage\n"
    assert sayso.texts("search", "boiler") == ["The boiler is new."]
    assert "no such file" in sayso.run("ingest", "absent.pdf", status=1).stderr
    assert "--allow-private" in sayso.run("ingest", site, status=1).stderr


def test_ingest_leaves_out_what_git_ignores_or_the_user_denies(sayso):
    subprocess.run(["git", "init", "-q"], cwd=sayso.project, env=sayso.env, check=True)
    (sayso.project / ".gitignore").write_text("build/\n*.log\n")
    for path in ("build/out.txt", "run.log", "diary/may.txt", "src/kept.txt"):
        (sayso.project / path).parent.mkdir(exist_ok=True)
        (sayso.project / path).write_text("some words")
    for folder in (".", sayso.project):
        reply = sayso.json("ingest", folder, env={"SAYSO_DENY": "diary"})
        assert [one["source"] for one in reply["documents"]] == [f"{folder}/src/kept.txt"]
    assert sayso.json("status")["counts"]["passages"] == 1
