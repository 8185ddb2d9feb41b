"""The `partita` command, which is also `python -m partita`."""

import signal
import sys

from . import _native
from ._arena import supervisor


def main() -> int:
    # Python's handler would only note a Ctrl-C for later, and no Python runs until the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["partita", *sys.argv[1:]], supervisor())


if __name__ == "__main__":
    sys.exit(main())
