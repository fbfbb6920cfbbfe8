"""The plain way to do each job with the same libraries, one text at a time, for eval.speed to time.

python -m eval.plain JOB ROWS.jsonl [SERVER_URL]
"""

import json
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from cefr_simp.languages import LANGUAGES
from cefr_simp.models import hub
from cefr_simp.parsing.spacy_models import locate


@cache
def _parser(lang):
    import spacy

    return spacy.load(locate(LANGUAGES[lang].spacy_model))


@cache
def _encoder():
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(str(hub.snapshot(hub.DEFAULT_ENCODER)))


@cache
def _student():
    from peft import AutoPeftModelForSeq2SeqLM
    from transformers import AutoTokenizer

    model = AutoPeftModelForSeq2SeqLM.from_pretrained(LANGUAGES["en"].folder / "student")
    return model, AutoTokenizer.from_pretrained(hub.snapshot("google/flan-t5-base"))


def assess(rows, lang="sv", url=None):
    """The parse alone, with no features and no model."""
    return [_parser(lang)(row["source"]) for row in rows]


def check(rows, lang="sv", url=None):
    """The cosine alone. Each source is encoded once."""
    encode = cache(_encoder().encode)
    return [_encoder().similarity(encode(row["source"]), encode(row["output"])) for row in rows]


def score(rows, lang="sv", url=None):
    """Level and meaning of a rewrite that is given for free."""
    return [_parser(lang)(row["output"]) for row in rows], check(rows)


def student(rows, lang="en", url=None):
    model, tokenizer = _student()

    def rewrite(text):
        inputs = tokenizer(f"Simplify to A2: {text}", return_tensors="pt")
        return tokenizer.decode(model.generate(**inputs, num_beams=4, max_new_tokens=128)[0])

    return score([row | {"output": rewrite(row["source"])} for row in rows], "en")


def llm(rows, lang="sv", url=None):
    """One call for each text, each after the other."""
    from langchain_openai import ChatOpenAI

    chat = ChatOpenAI(model="scripted", base_url=url, api_key="none")
    prompt = "Swedish at A2 has short sentences.\n<text>\n{source}\n</text>"
    return score([row | {"output": chat.invoke(prompt.format(**row)).content} for row in rows])


def evaluate(rows, lang="sv", url=None):
    """The parses and the n-gram counts that the default metrics need, and no arithmetic."""
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    tokenise, counts = Tokenizer13a(), []
    for row in rows:
        for text in (row["source"], row["output"], *row["references"]):
            words = tokenise(text.lower()).split()
            counts += [Counter(zip(*(words[i:] for i in range(n)), strict=False)) for n in range(1, 5)]
    return counts, [_parser(lang)(row[field]) for row in rows for field in ("source", "output")]


if __name__ == "__main__":
    job, path, *server = sys.argv[1:]
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    globals()[job]([json.loads(line) for line in lines], url=next(iter(server), None))
