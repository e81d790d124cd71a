"""Runs `mnk-tune`, and fits weights to the files that it writes."""

import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .fitting import Model, engine_opinions, fit, losses, opinions
from .network import Network
from .samples import Tables, streamed
from .shapes import Shapes

# The first rate of learning: from nothing, and for a correction.
RATE = 0.008
CORRECTING_RATE = 0.003


@dataclass(frozen=True)
class Tuner:
    """`options` go to every command."""

    program: Path
    options: Sequence[str] = ()

    def command(self, network: Path | None, *words: object) -> list[str]:
        return [*map(str, [self.program, *words, "--network", network or "none"]), *self.options]

    def run(self, network: Path | None, *words: object) -> str:
        command = self.command(network, *words)
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def fit_network(self, files: Sequence[Path], epochs: float, base: Path | None) -> bytes:
        """The file of a network that starts from nothing, or corrects `base`."""

        def model(tables: Tables) -> Model:
            return Network(tables, base.read_bytes() if base else None)

        rate = CORRECTING_RATE if base else RATE
        return fitted(self.command(base, "samples", *files), model, epochs, rate)

    def fit_shapes(self, files: Sequence[Path], epochs: float) -> bytes:
        return fitted(self.command(None, "samples", "--of-shapes", *files), Shapes, epochs, RATE)


def fitted(
    command: list[str], make_model: Callable[[Tables], Model], epochs: float, rate: float
) -> bytes:
    with streamed(command) as samples:
        model = make_model(samples.tables)
        weights = fit(model, samples, epochs, rate)
    batch = samples.held_out
    print(f"fitted to {samples.positions:,} positions; the loss on others")
    print(f"  was {losses(*engine_opinions(batch), batch)}")
    print(f"  and is {losses(*opinions(model, weights, batch), batch)}", flush=True)
    return model.file(weights)
