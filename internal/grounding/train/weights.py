"""Writes a member as network/matrix.go reads it, and reads one back."""

import base64
from typing import Any

import torch
from examples import TIES
from model import BIAS_UNIT, HEADS, WIDTH, Layer, Member
from torch import nn

type Stored = dict[str, Any]

# Queries are stored already scaled.
PROJECT_SCALE = torch.cat([torch.full((WIDTH,), (WIDTH / HEADS) ** -0.5), torch.ones(2 * WIDTH)])


def stored_matrix(values: torch.Tensor) -> Stored:
    rows = torch.atleast_2d(values.detach()).contiguous().bfloat16().view(torch.int16).numpy()
    return {"Rows": len(rows), "Data": base64.b64encode(rows.tobytes()).decode()}


def matrix_of(stored: Stored) -> torch.Tensor:
    return torch.frombuffer(bytearray(base64.b64decode(stored["Data"])), dtype=torch.bfloat16).float().view(stored["Rows"], -1)


def parts(module: nn.Module) -> dict[str, nn.Module]:
    """Returns a module's linear layers and norms, by their names in Go."""
    return {name.title().replace("_", ""): part for name, part in module.named_children() if isinstance(part, nn.Linear | nn.LayerNorm)}


def store(module: Member | Layer) -> Stored:
    stored: Stored = {}
    for name, part in parts(module).items():
        scale = PROJECT_SCALE if name == "Project" else 1
        factors = {"Weights": part.weight.T * scale} if isinstance(part, nn.Linear) else {"Gain": part.weight}
        stored[name] = {field: stored_matrix(values) for field, values in {**factors, "Bias": part.bias * scale}.items()}
    if isinstance(module, Layer):
        return stored | {"Biases": stored_matrix(module.biases())}
    return stored | {"Embeddings": stored_matrix(module.embeddings.weight), "Layers": [store(layer) for layer in module.layers]}


@torch.no_grad()
def restore(module: Member | Layer, stored: Stored) -> None:
    for name, part in parts(module).items():
        scale = PROJECT_SCALE if name == "Project" else 1
        own = stored[name]
        part.weight.copy_((matrix_of(own["Weights"]) / scale).T if isinstance(part, nn.Linear) else matrix_of(own["Gain"])[0])
        part.bias.copy_(matrix_of(own["Bias"])[0] / scale)
    if isinstance(module, Layer):
        biases = matrix_of(stored["Biases"]).view(HEADS, -1, TIES) / BIAS_UNIT
        module.place.copy_(biases[:, :, 0])
        module.tie.copy_((biases - biases[:, :, :1]).mean(1))
    else:
        known = matrix_of(stored["Embeddings"])
        module.embeddings.weight[: len(known)] = known
        for layer, own in zip(module.layers, stored["Layers"], strict=True):
            restore(layer, own)
