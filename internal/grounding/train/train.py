"""Trains the sentence check's networks on what main.go prints, and writes them to ../network."""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from itertools import batched, islice
from pathlib import Path

import numpy as np
import torch
from examples import Batch, Example, encode, records, stack, vocabulary
from model import Member
from torch import nn
from weights import Stored, restore, store

NETWORK = Path(__file__).parent.parent / "network"
WEIGHTS = NETWORK / "weights.json"
MEMBERS, SAMPLES = 4, 8
BATCH, RATE, MUON_RATE, DECAY = 256, 0.006, 0.004, 0.05
# How often a word's own sense, and a sentence's objections, are hidden, so that the network leans on neither.
HIDE_WORD, HIDE_RULES = 0.12, 0.3
# How often an example that has been learned is shown again.
REVISIT = 0.25
RESUMED_PACE = 0.7
# Each example is also shown with its words moved the worst way, by this share of their size.
NUDGE = 0.01


class Muon:
    """Steps along the orthogonalized momentum. PyTorch's own works in bfloat16, which most CPUs are slow at."""

    def __init__(self, matrices: list[nn.Parameter]) -> None:
        self.momenta = {matrix: torch.zeros_like(matrix) for matrix in matrices}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, momentum in self.momenta.items():
            move = matrix.grad + 0.95 * momentum.mul_(0.95).add_(matrix.grad)
            tall = move.shape[0] > move.shape[1]
            move = (move.T if tall else move) / (move.norm() + 1e-7)
            for _ in range(5):
                gram = move @ move.T
                move = 3.4445 * move + (2.0315 * gram @ gram - 4.775 * gram) @ move
            matrix.mul_(1 - rate * DECAY).sub_(move.T if tall else move, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)


def batches(chosen: np.ndarray, examples: list[Example], random: np.random.Generator) -> list[np.ndarray]:
    """Groups examples of about one length, to waste little on padding."""
    lengths = np.array([len(examples[i].segments) for i in chosen]) + 6 * random.random(len(chosen))
    groups = np.array_split(chosen[lengths.argsort()], len(chosen) // BATCH)
    return [groups[i] for i in random.permutation(len(groups))]


def hide(batch: Batch, is_word: torch.Tensor, is_rule: torch.Tensor) -> Batch:
    count, length, _ = batch.features.shape
    words = is_word[batch.features] & (torch.rand(count, length, 1) < HIDE_WORD)
    rules = is_rule[batch.features] & (torch.rand(count, 1, 1) < HIDE_RULES)
    batch.features.masked_fill_(words | rules, 0)
    return batch


def learn(member: Member, batch: Batch, weights: torch.Tensor) -> torch.Tensor:
    """Adds the gradients of a batch, as it is and nudged, and returns how far off each answer was."""

    def backward(words: torch.Tensor) -> torch.Tensor:
        odds = member.judge(words, batch)
        nn.functional.binary_cross_entropy_with_logits(odds, batch.is_false, weights).backward(retain_graph=True)
        return odds.detach()

    words = member.embed(batch)
    words.retain_grad()
    odds = backward(words)
    size, slope = (values.norm(dim=(1, 2), keepdim=True) for values in (words.detach(), words.grad))
    backward(words + NUDGE * size * words.grad / (slope + 1e-20))
    return (odds.sigmoid() - batch.is_false).abs()


@torch.no_grad()
def label(reworded: list[Example], rows: dict[str, int], stored: list[Stored | None]) -> None:
    """Gives each reworded sentence its chance of being false, by its change and by any stored members."""
    members = [restored(rows, weights).eval() for weights in stored if weights]
    for group in batched(sorted(reworded, key=lambda example: len(example.segments)), BATCH, strict=False):
        batch = stack(list(group))
        odds = torch.tensor([example.odds for example in group]) + sum(member(batch) / len(members) for member in members)
        for example, chance in zip(group, odds.sigmoid().tolist(), strict=True):
            example.is_false = chance


def restored(rows: dict[str, int], stored: Stored | None) -> Member:
    member = Member(len(rows))
    if stored:
        restore(member, stored)
    return member


def train(seed: int, examples: list[Example], rows: dict[str, int], epochs: int, start: Stored | None) -> Member:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    member = restored(rows, start)
    muon = Muon([part.weight for part in member.layers.modules() if isinstance(part, nn.Linear)])
    adam = torch.optim.AdamW([p for p in member.parameters() if p not in muon.momenta], betas=(0.9, 0.98), weight_decay=DECAY, fused=True)
    is_word, is_rule = (torch.tensor([name.startswith(kind) for name in ["", *rows]]) for kind in (("sense:", "word:"), "rule:"))
    losses = np.full(len(examples), 0.1, np.float32)
    for epoch in range(epochs):
        chances = (10 * losses).clip(REVISIT, 1)
        groups = batches(np.flatnonzero(random.random(len(examples)) < chances), examples, random)
        for step, group in enumerate(groups):
            done = (epoch + (step + 0.5) / len(groups)) / epochs
            pace = min(done / 0.03, 1, (1 - done) / 0.8) * (RESUMED_PACE if start else 1)
            batch = hide(stack([examples[i] for i in group]), is_word, is_rule)
            member.zero_grad()
            losses[group] = np.maximum(learn(member, batch, torch.from_numpy(chances[group]).rsqrt()).numpy(), 0.3 * losses[group])
            nn.utils.clip_grad_norm_(member.parameters(), 1, foreach=True)
            adam.param_groups[0]["lr"] = RATE * pace
            adam.step()
            muon.step(MUON_RATE * pace)
        print(f"member {seed}, epoch {epoch + 1} of {epochs}: {len(groups)} batches, loss {losses.mean():.3f}", flush=True)
    return member.bfloat16().float().eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--resume", action="store_true", help="go on from the stored weights")
    args = parser.parse_args()
    stored: Stored = json.loads(WEIGHTS.read_text()) if args.resume else {"Features": {}, "Members": [None] * MEMBERS}
    rows = vocabulary(args.examples, stored["Features"])
    examples = [encode(record, rows) for record in records(args.examples)]
    label([example for example in examples if example.odds is not None], rows, stored["Members"])
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(train, seed, examples, rows, args.epochs, start) for seed, start in enumerate(stored["Members"])]
    members = [job.result() for job in jobs]
    WEIGHTS.write_text(json.dumps({"Features": rows, "Members": [store(member) for member in members]}) + "\n")
    samples = [
        {"Input": record["input"], "LogOdds": [member(stack([encode(record, rows)])).item() for member in members]}
        for record in islice(records(args.examples), 0, None, len(examples) // SAMPLES)
    ]
    (NETWORK / "testdata" / "samples.json").write_text(json.dumps(samples, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
