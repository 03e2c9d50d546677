import json

import numpy as np
import pytest
import torch

from caption.run import Run
from caption.verifier import fit


@pytest.fixture
def run(tmp_path):
    torch.manual_seed(0)
    run = Run(tmp_path)
    run.write("settings", {"size": 8})
    run.write_vectors("vectors", torch.randn(2000, 8) + torch.eye(8)[1] * 2)
    run.write("look-scenes", ["grass", "lawn", "snow", "rare"])
    run.write_vectors("looks", torch.eye(8)[[0, 0, 1, 2]])
    return run


def test_a_scene_with_few_verdicts_learns_from_a_scene_like_it(run):
    shows = (run.read_vectors("vectors")[:, 0] > 0).tolist()
    examples = [[n, "grass", 0, True, shown] for n, shown in enumerate(shows)]
    # Verdicts that contradict each other teach nothing of their own.
    examples += [[0, scene, 0, True, n % 2 == 0] for scene in ("lawn", "snow") for n in range(6)]
    run.write("verifier-lessons", {"inputs": 4, "examples": examples})
    fit(run)

    grass, lawn, snow = np.fromfile(run.in_model("verifier.bin"), np.int8).reshape(3, 4)[:, 0]
    assert lawn > grass / 5
    assert abs(snow) < grass / 10


def test_it_learns_from_mentions_what_shows_a_scene_and_from_verdicts_how_often(run):
    vectors = run.read_vectors("vectors")
    shows = (vectors[:, 0] > 0).tolist()
    # Half of the descriptions leave it out, and only a tenth of the pictures are judged.
    examples = [[n, "grass", 0, n < 200, shown and (n < 200 or n % 2 == 0)] for n, shown in enumerate(shows)]
    run.write("verifier-lessons", {"inputs": 4, "examples": [*examples, [0, "rare", 0, True, True]]})
    fit(run)

    stored = json.loads(run.in_model("verifier.json").read_text())
    [(name, bias)] = stored["scenes"]
    weights = stored["unit"] * torch.from_numpy(np.fromfile(run.in_model("verifier.bin"), np.int8))
    chances = (stored["intercept"] + bias + vectors[:, :4] @ weights).sigmoid()
    assert name == "grass"
    assert ((chances > 0.5) == torch.tensor(shows)).float().mean() > 0.9
    assert 0.4 < chances.mean() < 0.6
