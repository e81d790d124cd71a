"""From nothing to both networks, in one folder.

Every file is written whole, and a step whose file is there is not done again.

    games-02-017.txt   the 17th batch of games of generation 2
    network-02.bin     the best network so far, corrected by the games
    match-02.txt       against that best network, or against the shapes alone
    found-05.txt       what the searches for wins of generation 5 found out
    proving-05.bin     the proving network before it, corrected by that
    network.bin        the last network that won its match
    proving.bin        the last proving network
"""

from dataclasses import dataclass, field
from pathlib import Path

from . import network
from .tuner import Tuner

# The proving network starts as the engine's, with a value that is far less sure of itself.
FIRST_TRUST = 0.12

# A fit of the proving network learns from so many generations of searches. Their samples are many
# and alike, so it takes only a share of them.
PROVING_WINDOW = 3
PROVING_SHARE = 0.25


@dataclass(frozen=True)
class Plan:
    generations: int = field(default=8, metadata={"help": "generations of games"})
    batches: int = field(default=50, metadata={"help": "files of games in each"})
    games: int = field(default=2000, metadata={"help": "games in each file"})
    nodes: int = field(default=500, metadata={"help": "nodes for each move of those"})
    epochs: float = field(default=1.0, metadata={"help": "how often a fit goes over its samples"})
    pairs: int = field(default=2000, metadata={"help": "the most pairs of games in a match"})
    proving_generations: int = field(default=15, metadata={"help": "generations of searches"})
    searches: int = field(default=600, metadata={"help": "searches for a win in each"})


def write_whole(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def train(tuner: Tuner, folder: Path, plan: Plan) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    engine = train_engine(tuner, folder, plan)
    write_whole(folder / "network.bin", engine.read_bytes())
    prover = train_prover(tuner, folder, plan, engine)
    write_whole(folder / "proving.bin", prover.read_bytes())


def train_engine(tuner: Tuner, folder: Path, plan: Plan) -> Path:
    """The best network's file. The first one counts as the best, whatever its match says."""
    best = None
    games = []
    for generation in range(plan.generations):
        for batch in range(plan.batches):
            games.append(folder / f"games-{generation:02}-{batch:03}.txt")
            if not games[-1].exists():
                sizes = ["--count", plan.games, "--nodes", plan.nodes]
                tuner.run(best, "play", games[-1], "--seed", generation << 16 | batch, *sizes)

        challenger = folder / f"network-{generation:02}.bin"
        if not challenger.exists():
            write_whole(challenger, tuner.fit_network(games, plan.epochs, best))

        match = folder / f"match-{generation:02}.txt"
        if not match.exists():
            result = tuner.run(best, "match", challenger, "--most-pairs", plan.pairs)
            print(f"generation {generation}: {result}", end="", flush=True)
            write_whole(match, result.encode())
        if best is None or match.read_text().endswith(": stronger\n"):
            best = challenger
    if best is None:
        raise SystemExit("there must be at least one generation")
    return best


def train_prover(tuner: Tuner, folder: Path, plan: Plan, engine: Path) -> Path:
    """The last proving network's file."""
    prover = folder / "proving-00.bin"
    if not prover.exists():
        weights = network.read(engine.read_bytes())
        write_whole(prover, network.write(weights | {"value": FIRST_TRUST * weights["value"]}))

    found = []
    for generation in range(1, plan.proving_generations + 1):
        found.append(folder / f"found-{generation:02}.txt")
        if not found[-1].exists():
            tuner.run(
                engine, "prove", found[-1], prover, "--seed", generation, "--count", plan.searches
            )

        base, prover = prover, folder / f"proving-{generation:02}.bin"
        if not prover.exists():
            write_whole(
                prover,
                tuner.fit_network(found[-PROVING_WINDOW:], PROVING_SHARE * plan.epochs, base),
            )
    return prover
