"""Swedish word lists and patterns for the level analyser."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path

from cefr_simp.languages.level_cues import LevelCues, forms, replacements
from cefr_simp.records import Level

_WORD_LEVELS = Path(__file__).with_name("word_levels.tsv")

_ENDINGS = """
    n> t> en> et> an>a na> ar> er> r> ar>e or>a arna> erna> rna> arna>e orna>a arna>are ena>e a> e> tt> tt>d
    de> dde> er>a de>a te>a t>a d>a da>a ta>a ts>a des>a tes>a s>a it>a en>a na>a et>a nde> ande>a are> ast>
    aste> ra>er re>er ret>er ren>er rar>er rarna>er la>el let>el lar>el ler>el larna>el lerna>el na>en et>en
    mmet>m mmen>m mma>m mmar>m nnen>n
"""
_DEPONENTS = """
    finnas finns fanns funnits hoppas hoppades hoppats lyckas lyckades lyckats misslyckas misslyckades
    misslyckats trivas trivs trivdes trivts minnas minns mindes andas andades kännas känns kändes känts träffas
    träffades träffats ses sågs setts hörs höras hördes synas syns syntes tyckas tycks tycktes umgås umgicks
    slåss slogs låtsas låtsades fattas saknas saknades behövs behövas behövdes vistas vistades vistats skiljas
    skildes kramas kramades pussas skämmas skäms skämdes svettas åldras töras törs föds födas föddes kallas
    samlas samlades möts mötas möttes märks handskas trängs trängas enas enades
"""
_NUMERALS = (
    "ett|en|två|tre|fyra|fem|sex|sju|åtta|nio|tio|elva|tolv|tretton|fjorton|femton|sexton|sjutton|arton|nitton|"
    "tjugo|trettio|fyrtio|femtio|sextio|sjuttio|åttio|nittio|hundra|tusen"
)


def _load_word_levels() -> Callable[[str], float | None]:
    rows = (line.split("\t") for line in _WORD_LEVELS.read_text(encoding="utf-8").splitlines()[1:])
    numbers = {level.value: level.rank + 1.0 for level in Level}
    return {word: numbers[level] for word, level in rows}.get


CUES = LevelCues(
    word_levels=_load_word_levels,
    word_list_version=lambda: hashlib.sha256(_WORD_LEVELS.read_bytes()).hexdigest()[:12],
    endings=replacements(_ENDINGS),
    compound_links=replacements("> s> >a >e s>a s>e e>a o>a u>a e> ->"),
    vowels=re.compile("[aeiouyåäöé]"),
    nominalisation=re.compile(r".{3}(?:ing|ande|ende|else|het|tion|sion|itet|skap|ism|ans|ens)$"),
    learned=re.compile(
        r"^(?:be|er|an|för|före|till|åter|miss|sam)...{2}|...(?:era|isk|iv|ell|bar|mässig|aktig)$"
    ),
    number_word=re.compile(f"(?:{_NUMERALS}){{2,6}}"),
    not_passive=frozenset(_DEPONENTS.split()),
    word_classes=forms(
        formal="""
            ej icke skall samt dock således emellertid därmed därtill därav därvid därutöver varvid varav vars
            vilken vilket vilka denna detta dessa denne dennes dess densamma detsamma såväl såsom huruvida
            angående beträffande avseende gällande rörande jämte medelst enligt inom endast enbart även ytterligare
            respektive samtliga envar härmed vederbörande ifall såvida såvitt torde må
        """,
        connective="""
            eftersom därför medan fastän trots däremot dessutom alltså ändå annars istället nämligen
            samtidigt förutom oavsett varken antingen desto snarare
        """,
        modal="kan kunde kunna kunnat ska skulle måste bör borde får fick vill ville velat lär behöver",
        negation="inte aldrig ingen inget inga ingenting knappast",
        personal="jag mig min mitt mina du dig din ditt dina vi oss vår vårt våra ni er ert era",
        perfect="har hade ha",
    ),
)
