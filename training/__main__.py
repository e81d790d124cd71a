"""The command line: `python -m training`, from the top of the repository."""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path

from .generations import Plan, train, write_whole
from .tuner import Tuner


def arguments() -> Namespace:
    common = ArgumentParser(add_help=False)
    common.add_argument("--tuner", type=Path, help="a built mnk-tune; without it, cargo builds one")

    parser = ArgumentParser("python -m training", description="Fits mnk's weights.")
    commands = parser.add_subparsers(dest="command", required=True)

    about = "make FOLDER/network.bin and FOLDER/proving.bin from nothing; run it again to resume"
    whole = commands.add_parser("train", parents=[common], help=about, description=about)
    whole.add_argument("folder", type=Path)
    whole.add_argument("--game", action="append", default=[], help="such as 15,15,5/exact")
    for field in fields(Plan):
        meaning = f"{field.metadata['help']} ({field.default})"
        flag = "--" + field.name.replace("_", "-")
        whole.add_argument(flag, type=type(field.default), default=field.default, help=meaning)

    about = "fit a network to the files that mnk-tune wrote; or the shapes, if OUTPUT ends in .txt"
    one = commands.add_parser("fit", parents=[common], help=about, description=about)
    one.add_argument("output", type=Path)
    one.add_argument("files", type=Path, nargs="+")
    one.add_argument("--epochs", type=float, default=1, help="how often to go over the samples")
    one.add_argument("--from", dest="base", type=Path, help="a network to correct")
    return parser.parse_args()


def built_tuner() -> Path:
    subprocess.run(["cargo", "build", "--release", "-p", "mnk-tune"], check=True)
    return Path("target/release/mnk-tune")


def main() -> None:
    args = arguments()
    program = args.tuner or built_tuner()
    if args.command == "train":
        plan = Plan(**{field.name: getattr(args, field.name) for field in fields(Plan)})
        train(Tuner(program, [f"--game={game}" for game in args.game]), args.folder, plan)
    elif not args.output.parent.is_dir():
        sys.exit(f"there is no folder {args.output.parent}")
    elif args.output.suffix == ".txt":
        write_whole(args.output, Tuner(program).fit_shapes(args.files, args.epochs))
    else:
        write_whole(args.output, Tuner(program).fit_network(args.files, args.epochs, args.base))


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        # The program has said why.
        sys.exit(error.returncode)
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted. The files that are there are whole.")
