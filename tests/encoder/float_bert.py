"""BERT in floats, straight from the publisher's weights: what the int8 vectors are judged by."""

import json
import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

Floats = NDArray[np.float32]

_erf = np.vectorize(math.erf, otypes=[np.float32])


class FloatBert:
    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_bytes())
        self.weights = load_file(folder / "model.safetensors")

    def embed(self, tokens: list[int]) -> Floats:
        """The mean of the last states, of length 1."""
        states = self._normalize(
            "embeddings.LayerNorm",
            self.weights["embeddings.word_embeddings.weight"][tokens]
            + self.weights["embeddings.position_embeddings.weight"][: len(tokens)]
            + self.weights["embeddings.token_type_embeddings.weight"][0],
        )
        for index in range(self.config["num_hidden_layers"]):
            states = self._layer(f"encoder.layer.{index}", states)
        mean = states.mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean))

    def _layer(self, name: str, states: Floats) -> Floats:
        mixed = self._attend(f"{name}.attention.self", states)
        update = self._dense(f"{name}.attention.output.dense", mixed)
        states = self._normalize(f"{name}.attention.output.LayerNorm", states + update)
        inner = self._dense(f"{name}.intermediate.dense", states)
        update = self._dense(f"{name}.output.dense", inner * (1 + _erf(inner / math.sqrt(2))) / 2)
        return self._normalize(f"{name}.output.LayerNorm", states + update)

    def _attend(self, name: str, states: Floats) -> Floats:
        by_head = (len(states), self.config["num_attention_heads"], -1)
        queries, keys, values = (
            self._dense(f"{name}.{part}", states).reshape(by_head).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = queries @ keys.swapaxes(1, 2) / math.sqrt(queries.shape[-1])
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        shares /= shares.sum(axis=-1, keepdims=True)
        return np.asarray((shares @ values).swapaxes(0, 1).reshape(states.shape))

    def _dense(self, name: str, rows: Floats) -> Floats:
        return np.asarray(rows @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"])

    def _normalize(self, name: str, rows: Floats) -> Floats:
        centred = rows - rows.mean(axis=-1, keepdims=True)
        scaled = centred / np.sqrt(rows.var(axis=-1, keepdims=True) + self.config["layer_norm_eps"])
        return np.asarray(scaled * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"])
