"""``python -m sentweight`` is the ``sentweight`` command."""

import sys

from sentweight.cli import main

if __name__ == "__main__":
    sys.exit(main())
