"""`python -m cefr_simp.training.meaning training/meaning.toml DATA`"""

import argparse
import logging
from pathlib import Path

from cefr_simp.errors import CefrSimpError
from cefr_simp.training.meaning.gate import train

if __name__ == "__main__":
    arguments = argparse.ArgumentParser(
        "python -m cefr_simp.training.meaning",
        description="Trains the meaning gate, and writes its model files.",
    )
    arguments.add_argument("recipe", type=Path)
    arguments.add_argument("data", type=Path)
    given = arguments.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("cefr_simp").setLevel(logging.INFO)
    try:
        train(given.recipe, given.data)
    except (CefrSimpError, OSError) as error:
        arguments.error(str(error))
