"""One source with faithful and broken rewrites, sorted into levels by the real analyser."""

from functools import cache

from cefr_simp.generators.ranking import merit
from cefr_simp.generators.scoring import Scorer
from cefr_simp.languages import SWEDISH
from cefr_simp.levels import load_analyser
from cefr_simp.meaning import load_gate
from cefr_simp.records import Candidate, Task
from cefr_simp.worker import run_blocking

SOURCE = (
    "Eftersom Anna insjuknade under förmiddagen var hon nödsakad att införskaffa receptbelagda läkemedel "
    "för 300 kronor innan hon återvände till bostaden."
)
_FAITHFUL = [
    f"{cause} tvungen att köpa {medicine} för 300 kronor innan hon {home}."
    for cause in (
        "Eftersom Anna insjuknade under förmiddagen var hon",
        "Eftersom Anna blev sjuk under förmiddagen var hon",
        "Eftersom Anna blev sjuk på förmiddagen var hon",
        "Anna insjuknade under förmiddagen. Därför var hon",
        "Anna blev sjuk under förmiddagen. Därför var hon",
        "Anna blev sjuk på förmiddagen. Därför var hon",
    )
    for medicine in ("receptbelagda läkemedel", "läkemedel på recept", "medicin på recept")
    for home in ("återvände till bostaden", "återvände hem", "kom tillbaka hem", "åkte hem igen")
]


@cache
def rewrites(level):
    """Faithful rewrites at `level`, closest in meaning first."""
    found = [each for each in _scored() if each.level == level and each.verdict.passed]
    assert found, f"the test texts hold no sound rewrite at {level}"
    return [each.text for each in sorted(found, key=merit, reverse=True)]


@cache
def _scored():
    scorer = Scorer(load_analyser(SWEDISH), load_gate(SWEDISH))
    task = Task(text=SOURCE, language="sv", target="A2")
    return run_blocking(scorer.score(task, [Candidate(text=text, generator="test") for text in _FAITHFUL]))


def rewrite(level):
    return rewrites(level)[0]


def broken(level):
    return rewrite(level).replace("300", "900")


def numbered(text, number):
    """The same text about another sum, so that each row of a batch is distinct."""
    return text.replace("300", str(300 + number))
