"""Fits the logistic model of whether a proposed scene is true of a picture: python -m caption.verifier RUN"""

import json
import sys
from collections import Counter
from pathlib import Path

import torch
from torch.nn import functional

from caption.run import Run

# Scenes with fewer examples are proposed too seldom to earn their bytes.
LEAST_EXAMPLES = 6
# Descriptions leave out much that is true, so a mention counts for less than a verdict.
MENTION_WEIGHT = 0.4
WEIGHT_PENALTY, BIAS_PENALTY = 0.017, 1.2
# How much of what a scene learns is shared with scenes like it, and how fast that fades as their looks differ.
SHARED, FADING = 0.65, 2.0


def kinship(run: Run, scenes: list[str]) -> torch.Tensor:
    """Mixes independent rows into ones that are alike for like scenes: a Gaussian process's Cholesky factor."""
    looks, owners = run.read_vectors("looks"), run.read("look-scenes")
    owns = torch.tensor([[owner == scene for owner in owners] for scene in scenes]).reshape(len(scenes), len(owners))
    meanings = functional.normalize(owns.float() @ looks)
    meanings = functional.normalize(meanings - meanings.mean(0))
    likeness = (FADING * (meanings @ meanings.T - 1)).exp()
    factor: torch.Tensor = torch.linalg.cholesky(SHARED * likeness + (1 - SHARED) * torch.eye(len(scenes)))
    return factor


def fit(run: Run) -> None:
    lessons = run.read("verifier-lessons")
    pictures, names, *columns = zip(*lessons["examples"], strict=True)
    evidence, is_judged, is_true = (torch.tensor(column, dtype=torch.float32) for column in columns)
    scenes = sorted(name for name, count in Counter(names).items() if count >= LEAST_EXAMPLES)
    # The other scenes share a last row, of zeros.
    places = {name: place for place, name in enumerate(scenes)}
    rows = torch.tensor([places.get(name, len(scenes)) for name in names])
    vectors = run.read_vectors("vectors")[:, : lessons["inputs"]]
    centre = vectors.mean(0)
    inputs = vectors[list(pictures)] - centre

    shared = torch.zeros(3, requires_grad=True)
    # Mixed and scaled so that one plain penalty suits them all, without which L-BFGS crawls.
    weights = torch.zeros(len(scenes), lessons["inputs"], requires_grad=True)
    biases = torch.zeros(len(scenes), 2, requires_grad=True)
    mixing = functional.pad(kinship(run, scenes), (0, 0, 0, 1))
    weight_mixing, bias_mixing = mixing * WEIGHT_PENALTY**-0.5, mixing * BIAS_PENALTY**-0.5
    optimizer = torch.optim.LBFGS([shared, weights, biases], max_iter=150, line_search_fn="strong_wolfe")

    def step() -> float:
        slope, intercept, reticence = shared
        bias, own_reticence = (bias_mixing @ biases)[rows].T
        correction = bias + (inputs * (weight_mixing @ weights).index_select(0, rows)).sum(1)
        truth = slope * evidence + intercept + correction
        # How much less often a scene is mentioned than it is true is learned too, and not served.
        odds = truth - (1 - is_judged) * (reticence + own_reticence)
        worth = MENTION_WEIGHT + (1 - MENTION_WEIGHT) * is_judged
        loss = functional.binary_cross_entropy_with_logits(odds, is_true, worth, reduction="sum")
        loss = loss + sum(each.square().sum() for each in (shared, weights, biases)) / 2
        optimizer.zero_grad()
        loss.backward()
        return loss.item()

    optimizer.step(step)
    slope, intercept, _ = shared.tolist()
    learned = weight_mixing @ weights.detach()
    unit = max(learned.abs().max().item(), 1e-9) / 127
    table = (learned[:-1] / unit).round()
    # The centre goes into the biases, so that the Worker need not know it.
    offsets = (bias_mixing @ biases.detach())[:-1, 0] - unit * table @ centre
    table.to(torch.int8).numpy().tofile(run.in_model("verifier.bin"))
    stored = [[name, round(offset, 2)] for name, offset in zip(scenes, offsets.tolist(), strict=True)]
    verifier = {"slope": slope, "intercept": intercept, "unit": unit, "scenes": stored}
    run.in_model("verifier.json").write_text(json.dumps(verifier, separators=(",", ":")), encoding="utf-8")


if __name__ == "__main__":
    fit(Run(Path(sys.argv[1])))
