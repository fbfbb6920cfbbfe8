"""simplemma's lemmas, from a copy of its dictionary on disk. Unpacking its own takes a second a run."""

import sqlite3
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from threading import Lock

import simplemma
from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy, DictionaryLookupStrategy

from cefr_simp.storage import built_once

_FILE = "lemmas.sqlite"


class _Dictionary(Mapping[str, str]):
    def __init__(self, code: str) -> None:
        name = f"lemmas-v1-{code}-{simplemma.__version__}"
        folder = built_once(name, "Indexing the dictionary (once).", partial(_index, code))
        address = f"{(folder / _FILE).resolve().as_uri()}?immutable=1"
        self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._lock = Lock()

    def __getitem__(self, form: str) -> str:
        for (lemma,) in self._ask("SELECT lemma FROM lemmas WHERE form = ?", form):
            return lemma
        raise KeyError(form)

    def __iter__(self) -> Iterator[str]:
        return (form for (form,) in self._ask("SELECT form FROM lemmas"))

    def __len__(self) -> int:
        return self._ask("SELECT count(*) FROM lemmas")[0][0]

    def _ask(self, query: str, *values: str) -> list[tuple]:
        with self._lock:
            return self._database.execute(query, values).fetchall()


def _index(code: str, folder: Path) -> None:
    try:
        with closing(sqlite3.connect(folder / _FILE)) as database, database:
            database.execute("CREATE TABLE lemmas (form TEXT PRIMARY KEY, lemma TEXT) WITHOUT ROWID")
            lemmas = DefaultDictionaryFactory().get_dictionary(code)
            database.executemany("INSERT INTO lemmas VALUES (?, ?)", lemmas.items())
    except sqlite3.OperationalError as error:
        # A full disk is then reported as it is for any other model.
        raise OSError(str(error)) from error


_dictionary = cache(_Dictionary)


class _Dictionaries:
    def get_dictionary(self, lang: str) -> Mapping[str, str]:
        return _dictionary(lang)


_LOOKUP = DictionaryLookupStrategy(_Dictionaries())
_LEMMATISER = simplemma.Lemmatizer(lemmatization_strategy=DefaultStrategy(dictionary_factory=_Dictionaries()))


def lemmatise(word: str, code: str) -> str:
    return _LEMMATISER.lemmatize(word, code)


def is_known(word: str, code: str) -> bool:
    return _LOOKUP.get_lemma(unicodedata.normalize("NFC", word), code) is not None
