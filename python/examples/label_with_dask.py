"""Labels random positions with the exact value of every move, across Dask workers.

Each worker of an existing cluster needs mnk installed.
"""

import argparse
from pathlib import Path

import numpy as np
from distributed import Client
from numpy.typing import NDArray

import mnk


def label(seed: int, game: str, count: int, plies: int) -> NDArray[np.int8]:
    """Boards and their values, with the shape (2, count, M, N)."""
    env = mnk.BatchEnv(count, game, autoreset="same_step", seed=seed)
    for _ in range(plies):
        env.step(env.sample())
    boards = np.array([env.game(index).board for index in range(count)], np.int8)
    return np.stack([boards, mnk.batch.values(boards, game, nodes=1_000_000, threads=1)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the .npz file to write")
    parser.add_argument("--address", help="a scheduler's address; by default, a local cluster")
    parser.add_argument("--game", default="4,4,3")
    parser.add_argument("--plies", type=int, default=4, help="random moves in each position")
    parser.add_argument("--tasks", type=int, default=20, help="each labels 1,000 positions")
    args = parser.parse_args()

    local = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(args.address) if args.address else Client(**local) as client:
        tasks = client.map(label, range(args.tasks), game=args.game, count=1000, plies=args.plies)
        boards, values = np.concatenate(client.gather(tasks), axis=1)
    draft = args.output.with_name(f".{args.output.name}.npz")
    np.savez_compressed(draft, boards=boards, values=values)
    draft.replace(args.output)
    print(f"labelled {len(boards)} positions; {(values == 1).any(axis=(1, 2)).mean():.1%} are won")


if __name__ == "__main__":
    main()
