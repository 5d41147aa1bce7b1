"""The publishers' files, the prepared ones, and the encoder's own test program."""

import json
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from harness import BIN, CACHE, MODELS, PATIENCE_SECONDS

FILES = ("config.json", "tokenizer.json", "model.safetensors")


def published_folder(model: str) -> Path:
    """The folder of a model's own files, which are downloaded once."""
    folder = CACHE / "published" / model.rpartition("/")[2]
    for name in FILES:
        if not (folder / name).exists():
            hf_hub_download(model, name, local_dir=folder)
    return folder


def prepared_file(model: str, folder: Path = MODELS) -> Path:
    return folder / (model.replace("/", "--") + ".encoder")


def published_tokens(model: str, texts: Iterable[str]) -> list[list[int]]:
    """Each text's ids from Hugging Face's tokenizer, neither cut nor padded."""
    settings = json.loads((published_folder(model) / "tokenizer.json").read_bytes())
    tokenizer = Tokenizer.from_str(json.dumps(settings | {"truncation": None, "padding": None}))
    compiled = tokenizer.compile()
    return [list(compiled.encode(text).ids) for text in texts]


def sayso_embed(*arguments: str | Path, lines: Iterable[Any] = ()) -> str:
    return subprocess.run(
        [BIN / "sayso-embed", *arguments],
        input="".join(json.dumps(line) + "\n" for line in lines),
        env={},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        timeout=PATIENCE_SECONDS,
    ).stdout


def answers(command: str, model: str, lines: Iterable[Any], *options: str) -> list[Any]:
    output = sayso_embed(command, prepared_file(model), *options, lines=lines)
    return [json.loads(line) for line in output.splitlines()]
