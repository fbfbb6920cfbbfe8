"""Puts an analyser together from its settings, and refuses parts that do not fit."""

import hashlib
import logging
from pathlib import Path

from cefr_simp.errors import SetupError
from cefr_simp.languages import Language
from cefr_simp.levels import features
from cefr_simp.levels.analyser import Analyser
from cefr_simp.levels.model import LevelModel
from cefr_simp.levels.settings import LevelSettings
from cefr_simp.levels.vocabulary import Vocabulary
from cefr_simp.levels.word_list import read_word_list
from cefr_simp.parsing import default_parser
from cefr_simp.parsing.parser import Parser

logger = logging.getLogger(__name__)

SHIPPED_MODEL = "level_model.json"


def build_analyser(language: Language, settings: LevelSettings) -> Analyser:
    own_file = _model_file(settings.classifier)
    path = own_file or language.folder / SHIPPED_MODEL
    model = LevelModel.load(path)
    vocabulary, word_list = load_vocabulary(language, settings)
    parser = load_parser(language, settings)
    if mismatch := _mismatch(model, language, parser.name if own_file else model.parser, word_list):
        raise SetupError(
            f"The level model {path} {mismatch} train it again: {_training_command(language, settings)}"
        )
    if parser.name != model.parser:
        logger.info("The shipped level model learned from spaCy's parses, so levels may differ a little.")

    parts = [
        f"model:{_digest(path.read_bytes())}",
        f"parser:{parser.name}",
        f"words:{_digest(vocabulary.cues.word_levels.read_bytes())}",
    ]
    if word_list:
        parts.append(f"word_list:{word_list}")
    if own_file or not settings.classifier:
        return Analyser(parser, vocabulary, model, "|".join(parts))
    from cefr_simp.levels.plug_ins import Ensemble

    ensemble = Ensemble(settings.classifier)
    return Analyser(
        parser, vocabulary, model, "|".join([f"classifier:{ensemble.signature}", *parts]), ensemble
    )


def load_parser(language: Language, settings: LevelSettings) -> Parser:
    if settings.parser == "spacy":
        if settings.stanza_folder:
            raise SetupError("A Stanza folder is given, but the parser is spaCy. Choose the parser stanza.")
        return default_parser(language)
    from cefr_simp.parsing.stanza_backend import StanzaBackend

    return Parser(language, StanzaBackend(language, settings.stanza_folder))


def load_vocabulary(language: Language, settings: LevelSettings) -> tuple[Vocabulary, str | None]:
    """With a digest of the user's word list, if there is one."""
    if settings.word_list is None:
        return Vocabulary(language), None
    levels = read_word_list(settings.word_list.expanduser())
    return Vocabulary(language, levels), _digest(repr(sorted(levels.items())).encode())


def _model_file(classifiers: tuple[str, ...]) -> Path | None:
    paths = (Path(name).expanduser() for name in classifiers)
    files = [path for path in paths if path.suffix.lower() == ".json" or path.is_file()]
    if files and len(classifiers) > 1:
        raise SetupError(
            f"The level model {files[0]} cannot join an ensemble. Give it as the only classifier."
        )
    return files[0] if files else None


def _mismatch(model: LevelModel, language: Language, parser: str, word_list: str | None) -> str | None:
    if model.language != language.code:
        return f"is for the language {model.language}, not {language.code}. Choose that language, or"
    if model.feature_version != features.VERSION or tuple(model.weights) != features.NAMES:
        return "was trained on other features than this version has. To use it,"
    if model.parser != parser:
        return f"was trained with the parser {model.parser}, not {parser}. Choose that parser, or"
    if model.word_list not in (None, word_list):
        return "was trained with another word list. Give that list, or"
    return None


def _training_command(language: Language, settings: LevelSettings) -> str:
    options = {
        "--lang": language.code,
        "--parser": settings.parser,
        "--stanza-folder": settings.stanza_folder,
        "--word-list": settings.word_list,
    }
    given = " ".join(f"{name} {value}" for name, value in options.items() if value)
    return f"cefr-simp train classifier LABELLED.jsonl -o MODEL.json {given}"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
