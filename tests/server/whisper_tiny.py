"""A transcriber for the tests: Whisper's forward pass in numpy, with greedy decoding, for English.

usage: python whisper_tiny.py MODEL_FOLDER FILE.wav

The file has 16-bit samples at 16 kHz, in one channel. It runs outside pytest, and so imports none
of the tests' modules.
"""

import json
import math
import sys
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Floats = NDArray[np.float32]
KeysAndValues = tuple[Floats, Floats]

RATE = 16_000
WINDOW, HOP = 400, 160
CLIP = 30 * RATE


def _floats(values: object) -> Floats:
    return np.asarray(values, dtype=np.float32)


def read_samples(path: Path) -> Floats:
    with wave.open(str(path)) as sound:
        if (sound.getframerate(), sound.getnchannels(), sound.getsampwidth()) != (RATE, 1, 2):
            sys.exit(f"{path} is not 16-bit mono at 16 kHz")
        return _floats(np.frombuffer(sound.readframes(sound.getnframes()), "<i2") / 32768)


def _mel_filters(count: int) -> Floats:
    """Triangles of equal area on Slaney's scale: linear up to 1 kHz, which is 15, then not."""
    step = math.log(6.4) / 27
    mels = np.linspace(0, 15 + math.log(RATE / 2 / 1000) / step, count + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))[:, None]
    low, peak, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    triangles = np.minimum((hertz - low) / (peak - low), (high - hertz) / (high - peak))
    return _floats(np.maximum(triangles, 0) * 2 / (high - low))


def log_mel(samples: Floats, bands: int) -> Floats:
    """A row for each 10 ms of a clip that is padded to 30 seconds."""
    padded = np.pad(np.pad(samples, (0, CLIP - len(samples))), WINDOW // 2, mode="reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[:CLIP:HOP]
    power = abs(np.fft.rfft(frames * np.hanning(WINDOW + 1)[:-1])) ** 2
    levels = np.log10(np.maximum(power @ _mel_filters(bands).T, 1e-10))
    return _floats((np.maximum(levels, levels.max() - 8) + 4) / 4)


def _gelu(x: Floats) -> Floats:
    """By tanh, as numpy has no erf."""
    return _floats(x / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x))))


class Whisper:
    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_bytes())
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        weights = load_file(folder / "model.safetensors")
        self.weights = {name.removeprefix("model."): _floats(w) for name, w in weights.items()}

    def _layers(self, half: str) -> list[str]:
        return [f"{half}.layers.{number}" for number in range(self.config[f"{half}_layers"])]

    def _linear(self, name: str, x: Floats) -> Floats:
        weight = self.weights[f"{name}.weight"]
        return _floats(x @ weight.reshape(len(weight), -1).T + self.weights.get(f"{name}.bias", 0))

    def _convolve(self, name: str, x: Floats, stride: int) -> Floats:
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(x, ((1, 1), (0, 0))), 3, axis=0)
        return _gelu(self._linear(name, windows[::stride].reshape(-1, 3 * x.shape[1])))

    def _norm(self, name: str, x: Floats) -> Floats:
        scaled = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
        return _floats(scaled * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"])

    def _heads(self, name: str, x: Floats) -> Floats:
        count = self.config["encoder_attention_heads"]
        return self._linear(name, x).reshape(len(x), count, -1).swapaxes(0, 1)

    def _keys_and_values(self, name: str, x: Floats) -> KeysAndValues:
        return self._heads(f"{name}.k_proj", x), self._heads(f"{name}.v_proj", x)

    def _attend(self, name: str, x: Floats, seen: KeysAndValues) -> Floats:
        keys, values = seen
        scores = self._heads(f"{name}.q_proj", x) @ keys.swapaxes(1, 2) / math.sqrt(keys.shape[-1])
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        mixed = shares @ values / shares.sum(-1, keepdims=True)
        return self._linear(f"{name}.out_proj", mixed.swapaxes(0, 1).reshape(x.shape))

    def _feed_forward(self, layer: str, x: Floats) -> Floats:
        inner = self._linear(f"{layer}.fc1", self._norm(f"{layer}.final_layer_norm", x))
        return self._linear(f"{layer}.fc2", _gelu(inner))

    def _encode(self, samples: Floats) -> Floats:
        x = self._convolve("encoder.conv1", log_mel(samples, self.config["num_mel_bins"]), 1)
        x = self._convolve("encoder.conv2", x, 2) + self.weights["encoder.embed_positions.weight"]
        for layer in self._layers("encoder"):
            name = f"{layer}.self_attn"
            normed = self._norm(f"{name}_layer_norm", x)
            x += self._attend(name, normed, self._keys_and_values(name, normed))
            x += self._feed_forward(layer, x)
        return self._norm("encoder.layer_norm", x)

    def _scores_after(self, token: int, position: int, seen: dict[str, KeysAndValues]) -> Floats:
        """Adds the token to what each layer's attention has seen, and scores every next token."""
        embeddings = self.weights["decoder.embed_tokens.weight"]
        x = embeddings[[token]] + self.weights["decoder.embed_positions.weight"][position]
        for layer in self._layers("decoder"):
            own, heard = f"{layer}.self_attn", f"{layer}.encoder_attn"
            normed = self._norm(f"{own}_layer_norm", x)
            keys, values = self._keys_and_values(own, normed)
            if position > 0:
                keys, values = np.hstack([seen[own][0], keys]), np.hstack([seen[own][1], values])
            seen[own] = keys, values
            x += self._attend(own, normed, seen[own])
            x += self._attend(heard, self._norm(f"{heard}_layer_norm", x), seen[heard])
            x += self._feed_forward(layer, x)
        return _floats(embeddings @ self._norm("decoder.layer_norm", x)[0])

    def transcribe(self, samples: Floats) -> str:
        """Of at most 30 seconds."""
        sound = self._encode(samples)
        names = [f"{layer}.encoder_attn" for layer in self._layers("decoder")]
        seen = {name: self._keys_and_values(name, sound) for name in names}
        prompt = [self.config["decoder_start_token_id"]]
        prompt += [token for _, token in self.config["forced_decoder_ids"]]
        end = self.config["eos_token_id"]
        tokens = list(prompt)
        for position in range(self.config["max_target_positions"] // 2):
            scores = self._scores_after(tokens[position], position, seen)
            if position + 1 < len(prompt):
                continue
            scores[self.config["suppress_tokens"]] = -np.inf
            # All later tokens are marks, such as those of time.
            best = int(scores[: end + 1].argmax())
            if best == end:
                break
            tokens.append(best)
        return str(self.tokenizer.decode(tokens[len(prompt) :])).strip()


def main(model_folder: str, wav_file: str) -> None:
    whisper = Whisper(Path(model_folder))
    samples = read_samples(Path(wav_file))
    for start in range(0, len(samples), CLIP):
        print(whisper.transcribe(samples[start : start + CLIP]))


if __name__ == "__main__":
    main(*sys.argv[1:])
