"""The `tilewright` program."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only set a flag, which nothing looks at while the program runs.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["tilewright", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
