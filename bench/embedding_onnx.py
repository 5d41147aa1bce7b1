"""Builds a BERT model for ONNX Runtime from the publisher's files, in its fastest int8 form.

The graph is written in the fused operators that ONNX Runtime's own transformer optimiser aims for,
and then given to its dynamic quantiser, so no export from PyTorch is needed.
"""

# The lint does not install ONNX.
# mypy: disable-error-code="import-not-found, import-untyped"

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file

FUSED = "com.microsoft"


class Graph:
    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_bytes())
        self.weights = load_file(folder / "model.safetensors")
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def model(self) -> onnx.ModelProto:
        """Takes padded `ids` and each row's `lengths`, and gives the last states."""
        states = self._embeddings()
        for index in range(self.config["num_hidden_layers"]):
            states = self._layer(f"encoder.layer.{index}", states)
        inputs = [
            helper.make_tensor_value_info("ids", TensorProto.INT32, ["batch", "tokens"]),
            helper.make_tensor_value_info("lengths", TensorProto.INT32, ["batch"]),
        ]
        output = helper.make_tensor_value_info(states, TensorProto.FLOAT, None)
        graph = helper.make_graph(self.nodes, "bert", inputs, [output], self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8)

    def _embeddings(self) -> str:
        words, positions, types = (
            self.weights[f"embeddings.{table}_embeddings.weight"]
            for table in ("word", "position", "token_type")
        )
        tables = [self._constant(words), self._constant(positions + types[0])]
        inputs = ["ids", "", *tables, "", *self._norm("embeddings.LayerNorm")]
        states = self._node(
            "EmbedLayerNormalization", inputs, epsilon=self.config["layer_norm_eps"]
        )
        self.nodes[-1].output.append("unused_mask")
        return states

    def _layer(self, name: str, states: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        weights, biases = (
            self._constant(np.concatenate([self.weights[f"{part}.{kind}"] for part in parts]).T)
            for kind in ("weight", "bias")
        )
        heads = self.config["num_attention_heads"]
        mixed = self._node("Attention", [states, weights, biases, "lengths"], num_heads=heads)
        states = self._output(f"{name}.attention.output", mixed, states)
        inner = self._node("Gelu", [self._dense(f"{name}.intermediate.dense", states)])
        return self._output(f"{name}.output", inner, states)

    def _output(self, name: str, rows: str, states: str) -> str:
        total = self._node("Add", [self._dense(f"{name}.dense", rows), states], domain="")
        inputs = [total, *self._norm(f"{name}.LayerNorm")]
        return self._node(
            "LayerNormalization", inputs, domain="", epsilon=self.config["layer_norm_eps"]
        )

    def _dense(self, name: str, rows: str) -> str:
        weights = self._constant(self.weights[f"{name}.weight"].T)
        product = self._node("MatMul", [rows, weights], domain="")
        return self._node("Add", [product, self._constant(self.weights[f"{name}.bias"])], domain="")

    def _norm(self, name: str) -> list[str]:
        return [self._constant(self.weights[f"{name}.{kind}"]) for kind in ("weight", "bias")]

    def _constant(self, values: NDArray[np.float32]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(values, name))
        return name

    def _node(self, kind: str, inputs: list[str], domain: str = FUSED, **attributes: Any) -> str:
        name = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], name, domain=domain, **attributes))
        return name


def write_int8_model(published_folder: Path, file: Path) -> None:
    quantize_dynamic(
        Graph(published_folder).model(),
        file,
        op_types_to_quantize=["MatMul", "Attention"],
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )
