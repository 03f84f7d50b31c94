"""The network, as network/network.go runs it."""

import torch
from examples import APART, DISTANCES, REACH, TIES, Batch
from torch import nn

WIDTH, HEADS, LAYERS = 64, 4, 4
# Biases are learned in units of this, so that they can move as far as they need to.
BIAS_UNIT = 4
NEVER = -1e4


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend_norm = nn.LayerNorm(WIDTH)
        self.project = nn.Linear(WIDTH, 3 * WIDTH)
        self.merge = nn.Linear(WIDTH, WIDTH)
        self.feed_norm = nn.LayerNorm(WIDTH)
        self.widen = nn.Linear(WIDTH, 2 * WIDTH)
        self.narrow = nn.Linear(2 * WIDTH, WIDTH)
        # The heads start out on a word's neighbours, its clause, the words before it, and its like in other segments.
        place, tie = torch.zeros(HEADS, APART + 1), torch.zeros(HEADS, TIES)
        nearness = -(torch.arange(DISTANCES) - REACH).abs() / 2
        place[0, :APART] = torch.cat([nearness + 4, nearness + 2])
        place[1, :DISTANCES], place[1, DISTANCES:APART] = 3.5, 2
        place[2, :REACH], place[2, DISTANCES : DISTANCES + REACH] = 3, 2
        place[3, APART] = 2
        tie[3] = torch.tensor([0, 3, 4])
        self.place = nn.Parameter(place / BIAS_UNIT)
        self.tie = nn.Parameter(tie / BIAS_UNIT)

    def biases(self) -> torch.Tensor:
        table = BIAS_UNIT * (self.place[:, :, None] + self.tie[:, None]).flatten(1)
        # It is the sums that are stored, and rounded.
        return table if self.training else table.bfloat16().float()

    def forward(self, words: torch.Tensor, relations: torch.Tensor) -> torch.Tensor:
        count, length, _ = words.shape
        queries, keys, values = self.project(self.attend_norm(words)).view(count, length, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        table = nn.functional.pad(self.biases(), (0, 1), value=NEVER)
        biases = table.gather(1, relations.view(1, -1).expand(HEADS, -1)).view(HEADS, count, length, length).transpose(0, 1)
        shares = (queries / (WIDTH / HEADS) ** 0.5 @ keys.transpose(-1, -2) + biases).softmax(-1)
        words = words + self.merge((shares @ values).transpose(1, 2).reshape(words.shape))
        return words + self.narrow(self.widen(self.feed_norm(words)).relu())


class Member(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.embeddings = nn.EmbeddingBag(features + 1, WIDTH, mode="sum", padding_idx=0)
        nn.init.normal_(self.embeddings.weight, std=0.1)
        self.dropout = nn.Dropout(0.1)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.hidden = nn.Linear(2 * WIDTH, WIDTH)
        self.out = nn.Linear(WIDTH, 1)

    def forward(self, batch: Batch) -> torch.Tensor:
        """Returns the log odds that each sentence is false."""
        return self.judge(self.embed(batch), batch)

    def embed(self, batch: Batch) -> torch.Tensor:
        return self.dropout(self.embeddings(batch.features.flatten(0, 1))).view(*batch.segments.shape, WIDTH)

    def judge(self, words: torch.Tensor, batch: Batch) -> torch.Tensor:
        for layer in self.layers:
            words = layer(words, batch.relations)
        words = self.norm(words)
        signs = [(words + NEVER * left_out[..., None]).amax(1) for left_out in (batch.segments != 0, batch.segments < 0)]
        return self.out(self.hidden(torch.cat(signs, 1)).relu())[:, 0]
