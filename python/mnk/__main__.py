"""The `mnk` command."""

import signal
import sys

from mnk import _native


def main() -> None:
    # Python's own handler would never get to run.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command(["mnk", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
