"""Times each feature through each interface, beside the plain way to do the job (eval/plain.py).

    python -m eval.speed DATA [--only targets assess check rules student llm evaluate data documents]

The command line is timed from a cold process, and Python and HTTP with the models loaded. Every
measurement gets texts that this process has not seen, so no cache helps. Run it on an idle machine.
"""

import argparse
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from eval.speed.bench import Bench
from eval.speed.features import features, time_feature
from eval.speed.targets import time_scoring, time_targets


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="*")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, closing(Bench(arguments.data, Path(folder))) as bench:
        if not arguments.only or "targets" in arguments.only:
            time_targets(bench)
            time_scoring(arguments.data)
        print("| feature | texts | command line | Python | HTTP |\n|---|--:|---|---|---|")
        for name, feature in features(bench).items():
            if not arguments.only or name in arguments.only:
                time_feature(bench, name, feature)


if __name__ == "__main__":
    main()
