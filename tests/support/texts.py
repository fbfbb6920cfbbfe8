"""One source with faithful and broken rewrites, sorted into levels by the real analyser."""

from functools import cache

import cefr_simp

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
    assessments = cefr_simp.assess_many(_FAITHFUL)
    verdicts = cefr_simp.check_many([(SOURCE, text) for text in _FAITHFUL])
    found = [
        (verdict.score + verdict.similarity, text)
        for text, assessment, verdict in zip(_FAITHFUL, assessments, verdicts, strict=True)
        if assessment.level == level and verdict.passed
    ]
    assert found, f"the test texts hold no sound rewrite at {level}"
    return [text for _, text in sorted(found, reverse=True)]


def rewrite(level):
    return rewrites(level)[0]


def broken(level):
    return rewrite(level).replace("300", "900")


def numbered(text, number):
    """The same text about another sum, so that each row of a batch is distinct."""
    return text.replace("300", str(300 + number))
