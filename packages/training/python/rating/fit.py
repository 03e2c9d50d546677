"""Fine-tunes a large teacher on every task at once, distils it into the served encoder, and tunes that on the labels.

A recipe without a teacher fine-tunes that encoder on the labels directly.

python -m rating.fit RUN
torchrun --nproc-per-node=8 -m rating.fit RUN
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import nn

from common.files import write_whole
from common.loop import Schedule, train
from common.process import Process, seed_everything, start
from rating.batches import Batches
from rating.encoder import Encoder
from rating.losses import expected, imitation, spread_of, supervised
from rating.noise import neighbours_of, noisy_copies
from rating.run import TRAIN, VALIDATION, Run, framed
from rating.tagger import Tagger

# The student also learns this many directions of the teacher's vector, which say more about a text than its labels do.
DIRECTIONS = 96
DIRECTIONS_WEIGHT = 2.0
LABELS_WEIGHT = 0.7
# While the student is tuned, this much imitation keeps it from memorising the labels.
IMITATION_WEIGHT = 0.15
# Its weights then go this share of the way back, which validates better on humour and costs the rest little.
UNDONE = 0.25


class Lessons(NamedTuple):
    ids: torch.Tensor
    # For each row of `ids`, the teacher's outputs and then the main directions of its vector.
    taught: torch.Tensor


class Fitting:
    def __init__(self, run: Run, process: Process) -> None:
        self.run = run
        self.process = process
        tokens, self.labels, self.repeats, self.split = self.columns("ids", "labels", "repeats", "split")
        self.ids = framed(tokens)

    def columns(self, *names: str) -> list[torch.Tensor]:
        return [self.run.column(name).to(self.process.device) for name in names]

    def with_copies(self, table: torch.Tensor) -> torch.Tensor:
        """The real rows' ids, then those of their unlabelled copies. `table` has a vector for each token."""
        pieces = self.run.json("model/vocabulary.json")
        starts_word = torch.tensor([piece.startswith("▁") for piece, _ in pieces], device=self.process.device)
        tokens, copies, sources = self.columns("ids", "copies", "source")
        made = noisy_copies(tokens, copies, sources, starts_word, neighbours_of(table, starts_word), self.run.seed)
        return torch.cat([self.ids, framed(made)])

    def learn(self, role: str) -> Tagger:
        """Trains a network on the labels alone."""
        priors = self.labels[self.split == TRAIN].nanmean(0).nan_to_num()
        for task in self.run.tasks:
            if task.kind != "score":
                priors[task.columns] = priors[task.columns].logit(1e-3)

        def loss(outputs: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
            return supervised(self.run.tasks, outputs, self.labels[rows], self.repeats[rows])

        return self.fit(role, self.pretrained(role, priors), self.ids, self.repeats, loss)

    def teach(self) -> Lessons:
        teacher = self.learn("teacher")
        ids = self.with_copies(teacher.encoder.words.weight.detach())
        sample = torch.randperm(len(ids), generator=torch.Generator().manual_seed(self.run.seed))[:20_000]
        vectors = teacher.predict(ids[sample], lambda _, vectors: vectors, self.process)
        centre = vectors.mean(0)
        variances, directions = torch.linalg.eigh(vectors.T.cov().cpu())
        # Half way to whitening: the weaker directions count, but the strongest still count most.
        projection = (directions / variances.clamp(min=1e-6) ** 0.25)[:, -DIRECTIONS:].to(vectors.device)
        projection /= ((vectors - centre) @ projection).std() + 1e-6

        def summarise(outputs: torch.Tensor, vectors: torch.Tensor) -> torch.Tensor:
            return torch.cat([outputs, (vectors - centre) @ projection], 1)

        return Lessons(ids, teacher.predict(ids, summarise, self.process, "teacher's labels").half())

    def lessons(self) -> Lessons:
        """`teach`, done once and saved."""
        path = self.run.folder / "lessons.pt"
        if not path.exists():
            lessons = {name: array.cpu() for name, array in self.teach()._asdict().items()}
            if self.process.is_main:
                write_whole(path, lambda draft: torch.save(lessons, draft))
            self.process.barrier()
        # The copies are read back with their labels: on another kind of device, the same seed makes other ones.
        return Lessons(**torch.load(path, map_location=self.process.device))

    def distil(self, ids: torch.Tensor, taught: torch.Tensor) -> Tagger:
        tasks, count = self.run.tasks, self.run.outputs
        made = len(ids) - len(self.labels)
        labels = nn.functional.pad(self.labels, (0, 0, 0, made), value=torch.nan)
        weights = nn.functional.pad(self.repeats.clamp(min=1) * (self.split == TRAIN), (0, made), value=1)
        spread = spread_of(taught[:, :count])

        def loss(outputs: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
            answers, lesson = outputs[:, :count], taught[rows].float()
            return (
                imitation(tasks, answers, lesson[:, :count], spread)
                + DIRECTIONS_WEIGHT * (outputs[:, count:] - lesson[:, count:]).square().mean()
                + LABELS_WEIGHT * supervised(tasks, answers, labels[rows], weights[rows])
            )

        return self.fit("student", self.pretrained("student", taught.float().mean(0)), ids, weights, loss)

    def tune(self, student: Tagger, taught: torch.Tensor) -> Tagger:
        """Goes on with the real rows alone, and their labels first."""
        tasks, count = self.run.tasks, self.run.outputs
        well_taught = [task for task in tasks if task.is_well_taught]
        spread = spread_of(taught[:, :count])

        def loss(outputs: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
            answers, lesson = outputs[:, :count], taught[rows, :count].float()
            imitated = imitation(well_taught, answers, lesson, spread)
            return supervised(tasks, answers, self.labels[rows], self.repeats[rows]) + IMITATION_WEIGHT * imitated

        student.encoder.words.requires_grad_(False)
        before = [weights.detach().clone() for weights in student.parameters()]
        self.fit("tuning", student, self.ids, self.repeats, loss)
        for weights, untuned in zip(student.parameters(), before, strict=True):
            weights.data.lerp_(untuned, UNDONE)
        return student

    def pretrained(self, role: str, bias: torch.Tensor) -> Tagger:
        seed_everything(self.run.seed)
        return Tagger(Encoder.load(self.run.folder / f"pretrained-{role}.pt"), bias)

    def fit(
        self,
        role: str,
        model: Tagger,
        ids: torch.Tensor,
        weights: torch.Tensor,
        loss: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
    ) -> Tagger:
        run, recipe = self.run, self.run.phase(role)
        model.encoder.set_dropout(recipe.dropout)
        batches = Batches(ids, weights.cpu(), recipe.steps, recipe.batch, run.seed, self.process)

        def loss_at(network: nn.Module, step: int) -> torch.Tensor:
            rows, batch = batches[step]
            return loss(network(batch)[0], rows)

        schedule = Schedule(recipe.steps, recipe.learning_rate, checkpoint_seconds=run.recipe["checkpointSeconds"])
        train(model, loss_at, schedule, self.process, run.folder / f"{role}.pt", run.seed)
        self.report(role, model)
        return model

    def report(self, role: str, model: Tagger) -> None:
        """A first sign of health. The measures that count are taken later, on the int8 model."""
        rows = (self.split == VALIDATION).nonzero()[:, 0]
        outputs = model.predict(self.ids[rows], lambda outputs, _: outputs, self.process)
        errors = []
        for task in self.run.tasks:
            misses = expected(task, outputs[:, task.columns]) - self.labels[rows, task.columns]
            errors.append(f"{task.name} {misses.square().sum(1).nanmean():.4f}")
        if self.process.is_main:
            print(f"{role}'s squared error on validation: {', '.join(errors)}", file=sys.stderr)


def main(run: Run) -> None:
    # cuDNN's attention compiles a kernel for every new shape, and the batches have many.
    torch.backends.cuda.enable_cudnn_sdp(False)
    # Flash attention takes no mask on a GPU, and on a CPU it is the slowest way to train on such short texts.
    torch.backends.cuda.enable_flash_sdp(False)
    with start(run.seed, half_on_cpu=True) as process:
        if process.is_main:
            precision = process.half_type or torch.float32
            print(f"Training on {process.world_size} x {process.device.type} in {precision}", file=sys.stderr)
        fitting = Fitting(run, process)
        if run.recipe["teacher"]:
            ids, taught = fitting.lessons()
            student = fitting.tune(fitting.distil(ids, taught), taught)
        else:
            student = fitting.learn("student")
        if process.is_main:
            student.encoder.cpu().save(run.folder / "encoder.pt")


if __name__ == "__main__":
    main(Run(sys.argv[1]))
