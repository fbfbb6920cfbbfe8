"""Stanza as the parser. It gets our sentences and tokens, so offsets and abbreviations work as with spaCy."""

import hashlib
import logging
import warnings
from collections.abc import Sequence
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import spacy
from spacy.morphology import Morphology

from cefr_simp.errors import SetupError, first_line, import_extra, install_command
from cefr_simp.languages import Language
from cefr_simp.parsing.parser import Analysis
from cefr_simp.parsing.tokenizer import keep_forms_whole

logger = logging.getLogger(__name__)

_TRAINED = ("pos", "lemma", "depparse")


class StanzaBackend:
    def __init__(self, language: Language, folder: Path | None = None) -> None:
        """Given a folder, it never goes online."""
        self._pipeline = _load(language, folder)
        self._tokenizer = keep_forms_whole(spacy.blank(language.code).tokenizer, language)
        paths = [Path(self._pipeline.config[f"{processor}_model_path"]) for processor in _TRAINED]
        sizes = hashlib.sha256(repr([path.stat().st_size for path in paths]).encode()).hexdigest()[:8]
        self.name = f"stanza/{language.code}-{paths[-1].stem}-{sizes}"

    def analyse(self, sentences: Sequence[str]) -> list[list[Analysis]]:
        docs = [self._tokenizer(sentence) for sentence in sentences]
        parsed = self._pipeline([[token.text for token in doc] for doc in docs])
        return [
            [
                Analysis(
                    token.text,
                    (word.lemma or token.text).lower(),
                    word.upos,
                    Morphology.feats_to_dict(word.feats or ""),
                    word.deprel,
                    word.head - 1 if word.head else token.i,
                    token.idx,
                )
                for token, word in zip(doc, sentence.words, strict=True)
            ]
            for doc, sentence in zip(docs, parsed.sentences, strict=True)
        ]


def _load(language: Language, folder: Path | None) -> Any:
    stanza = import_extra("stanza", "stanza")
    if folder:
        source = {"dir": str(folder.expanduser()), "download_method": None}
        fix = f"Check that {folder} holds resources.json and the models for {language.code}."
    else:
        source = {"download_method": "reuse_resources"}
        fix = "Check the network, or set stanza_folder to a folder of Stanza models."
        logger.warning("Loading Stanza. Its first run downloads the %s models.", language.name)
    try:
        with warnings.catch_warnings(action="ignore"):
            return stanza.Pipeline(
                language.code,
                processors=",".join(("tokenize", *_TRAINED)),
                tokenize_pretokenized=True,
                logging_level="CRITICAL",
                **source,
            )
    except Exception as error:
        if isinstance(error, UnpicklingError) and "zipfile format" in str(error):
            raise SetupError(
                f"This torch cannot read Stanza's models. Get one that can with: {install_command('stanza')}"
            ) from error
        raise SetupError(f"Could not load Stanza ({first_line(error)}). {fix}") from error
