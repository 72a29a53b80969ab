"""Which seeds a property test runs. FUZZ_SCALE=10 runs ten times as many."""

import os


def seeds(count):
    return range(count * int(os.environ.get("FUZZ_SCALE", "1")))
