"""The setting that makes sayso transcribe with openai/whisper-tiny."""

import sys
from pathlib import Path

from encoder.published import published_folder


def whisper_folder() -> Path:
    return published_folder("openai/whisper-tiny")


def whisper_command() -> list[str]:
    """A value for `transcriber`."""
    script = Path(__file__).with_name("whisper_tiny.py")
    return [sys.executable, str(script), str(whisper_folder()), "{}"]
