"""The encoder's whole path, with a tiny random teacher and student in place of the pretrained ones."""

import numpy as np
import onnxruntime
import pytest
import torch
from PIL import Image
from transformers import Dinov2Config, Dinov2Model, SiglipVisionConfig, SiglipVisionModel

from caption import export
from caption.distil import distil
from caption.encoder import Encoder
from caption.run import Run
from common.process import Process

SIDE, SIZE = 28, 32
SHAPE = {"hidden_size": SIZE, "num_hidden_layers": 2, "num_attention_heads": 2}
COLOURS = ["red", "green", "blue", "yellow", "white", "black"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    torch.manual_seed(0)
    run = Run(tmp_path_factory.mktemp("run"))
    models = {name: str(run.folder / name) for name in ("teacher", "student")}
    teacher = SiglipVisionConfig(**SHAPE, intermediate_size=64, image_size=SIDE, patch_size=14)
    SiglipVisionModel(teacher).save_pretrained(models["teacher"])
    Dinov2Model(Dinov2Config(**SHAPE, image_size=56, patch_size=14)).save_pretrained(models["student"])
    plan = {"steps": 150, "batch": 32, "learningRate": 1e-3}
    run.write("settings", {**models, "seed": 1, "side": SIDE, "size": SIZE, "encoder": plan})
    for colour in COLOURS:
        Image.new("RGB", (40, 30), colour).save(run.folder / f"{colour}.png")
    run.write("pictures", [{"file": f"{colour}.png", "weight": 1} for colour in COLOURS])
    run.write_vectors("looks", torch.randn(10, SIZE))
    distil(run, Process(torch.device("cpu")))
    return run


def pixels_of(colour):
    return torch.from_numpy(np.array(Image.new("RGB", (SIDE, SIDE), colour)))[None]


@torch.no_grad()
def test_the_encoder_starts_as_the_pretrained_network(run):
    student = run.read("settings")["student"]
    encoder, pixels = Encoder(student, SIDE, SIZE), torch.randint(256, (2, SIDE, SIDE, 3))
    scaled = ((pixels - encoder.mean[:3]) / encoder.deviation[:3]).permute(0, 3, 1, 2)
    expected = Dinov2Model.from_pretrained(student)(scaled).pooler_output
    assert torch.allclose(encoder.features(pixels)[:, :SIZE], expected, atol=1e-4)


@torch.no_grad()
def test_the_student_learns_the_teachers_vectors(run):
    teacher = SiglipVisionModel.from_pretrained(run.read("settings")["teacher"])
    wanted = teacher(torch.cat([pixels_of(colour) for colour in COLOURS]).permute(0, 3, 1, 2) / 127.5 - 1).pooler_output
    assert torch.cosine_similarity(run.read_vectors("vectors"), wanted).mean() > 0.9


@pytest.mark.filterwarnings("ignore")
def test_the_int8_graph_gives_the_trained_vectors(run):
    export.main(run, "encoder")
    session = onnxruntime.InferenceSession(run.in_model("encoder.onnx"))
    served = np.concatenate([session.run(None, {"pixels": pixels_of(colour).numpy()})[0] for colour in COLOURS])
    assert torch.cosine_similarity(torch.from_numpy(served), run.read_vectors("vectors")).min() > 0.99
