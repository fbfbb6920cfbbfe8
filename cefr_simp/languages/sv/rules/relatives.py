"""Lifts out what is said of a noun in passing: relative clauses and appositions."""

from collections.abc import Iterator

from cefr_simp.languages.editing import (
    APPOSITION,
    DASHES,
    RELATIVE,
    Change,
    Patch,
    Tokens,
    View,
    capitalised,
    change,
    full_stop,
    has,
    length,
    trimmed,
    words,
)
from cefr_simp.languages.sv.rules import inflection
from cefr_simp.languages.sv.rules.clauses import MainClause, main_clause, sub_clause
from cefr_simp.languages.sv.rules.noun_phrases import (
    NOMINAL,
    closing_phrase,
    is_known,
    is_name,
    is_person,
    is_plain_phrase,
    opening_phrase,
    referring_to,
)
from cefr_simp.languages.sv.rules.reach import is_in_doubt, leaves_clause_open, may_split, sets_a_case
from cefr_simp.languages.sv.rules.vocabulary import (
    CONDITIONS,
    CONNECTIVES,
    MODALS,
    NEGATIONS,
    OWN,
    RESTRICTIONS,
)
from cefr_simp.languages.sv.rules.word_order import finite_verbs
from cefr_simp.parsing.tokens import Token

# These say too little without the clause after them.
_EMPTY_NOUNS = words("""
    person människa man kvinna sätt del sak fråga typ form tid grad mängd antal rad slag sort plats ställe
    gång situation faktor område grupp ord begrepp term land företeelse fenomen tillstånd nivå period skäl
""")
_WISHING = words(
    "söka leta behöva vilja önska kräva sakna planera föreslå efterlysa likna verka be lova vänta hoppas"
)


def lift_from_subject(view: View) -> Iterator[Change]:
    """Eva Berg, som är läkare, bor här. -> Eva Berg är läkare. Hon bor här."""
    main = main_clause(view.body)
    if not main or main.inverted or main.lead or not may_split(view) or has(main.rest[:3], CONNECTIVES):
        return
    subject = opening_phrase(main.subject)
    inner = main.subject[len(subject) :]
    narrowed = has(subject[:1], ["de"]) or (has(subject[:1], ["den", "det"]) and has(inner[1:3], ["inte"]))
    if (
        not subject
        or len(inner) < 3
        or narrowed
        or not is_known(subject)
        or not (again := referring_to(view, subject))
    ):
        return
    commas = inner[0].text == "," and main.front[-1].text == ","
    inner = inner[inner[0].text == "," :]
    if has(inner, [",", "(", *DASHES]) or not main.rest:
        return
    resume = Patch(inner[-1].end, main.verb.start, f". {capitalised(again)} ")
    if inner[0].lower in ("som", "vilken", "vilka") and (commas or (is_name(subject) and len(subject) > 1)):
        sub = sub_clause(inner[1:])
        if sub and not sub.subject and sub.rest:
            opening = Patch(subject[-1].end, sub.verb.end, " " + sub.as_main(view))
            yield change("relative_clause", RELATIVE, opening, resume)
    elif commas and is_name(subject) and _describes(inner) and _holds_now(main):
        yield change("apposition", APPOSITION, Patch(subject[-1].end, inner[0].start, " är "), resume)


def _describes(phrase: Tokens) -> bool:
    """A title such as "professor i fysik" or "Norges kung", or a phrase with "en" or "ett"."""
    core = opening_phrase(phrase)
    if not core or core[-1].pos != "NOUN" or not is_plain_phrase(phrase):
        return False
    titled = is_person(core[-1]) and core[-1].morph.get("Number") == "Sing" and core[-1].text.islower()
    owned = core[0].pos == "PROPN" and core[0].lower.endswith("s") and core[-1].morph.get("Number") == "Sing"
    return core[0].lower in ("en", "ett") or owned or (titled and core[-1].morph.get("Definite") == "Ind")


def _holds_now(main: MainClause) -> bool:
    """An apposition has no tense, and only the present tense or a report shows that it still holds."""
    return main.verb.morph.get("Tense") == "Pres" or main.verb.lower in ("sa", "sade")


def lift_speaker_title(view: View) -> Iterator[Change]:
    """..., säger Eva Berg, läkare i Lund. -> ..., säger Eva Berg. Hon är läkare i Lund."""
    body = view.body
    for verb in finite_verbs(body):
        name = opening_phrase(body[verb.index + 1 :])
        if verb.lower not in ("säger", "sa", "sade", "berättar", "förklarar", "menar") or not is_name(name):
            continue
        after = body[name[-1].index + 1 :]
        again = referring_to(view, name)
        if not again or view.tokens[-1].text != "." or not has(after[:1], [","]):
            continue
        sub = sub_clause(after[2:]) if has(after[1:2], ["som"]) else None
        if sub and not sub.subject and not has(sub.rest, [",", '"', "att"]):
            yield change("relative_clause", RELATIVE, full_stop(name[-1], sub.verb, sub.as_main(view, again)))
        elif _describes(after[1:]):
            yield change("apposition", APPOSITION, full_stop(name[-1], after[0], f"{again} är"))


def lift_final_relative(view: View) -> Iterator[Change]:
    """Hon bor i Lund, som ligger i Skåne. -> Hon bor i Lund. Lund ligger i Skåne."""
    if not may_split(view):
        return
    body = view.body
    for pronoun in body[4:-3]:
        if pronoun.lower not in ("som", "vilka", "vilken") or view.in_brackets(pronoun.index):
            continue
        left, inner = trimmed(body[: pronoun.index]), body[pronoun.index + 1 :]
        main, sub, noun = main_clause(left), sub_clause(inner), closing_phrase(left)
        if (
            not main
            or not sub
            or sub.subject
            or sub.verb.lower in ("skulle", "ska")
            or not noun
            or has(inner, [",", ";", *DASHES])
        ):
            continue
        if noun[0].index <= main.verb.index or not _is_only_antecedent(view, main, noun) or has(noun, OWN):
            continue
        if _tells_more(main, noun, comma=len(left) < pronoun.index) and (again := referring_to(view, noun)):
            if again == "de" and any(each.morph.get("Number") == "Plur" for each in left[: noun[0].index]):
                again = inflection.definite(noun[-1])
            if noun[-1].pos == "NOUN" and again not in ("de", "han", "hon"):
                again = _it(noun[-1], [*left[: noun[0].index], *inner]) or again
            if again and not (has(sub.rest, ["och", "men", "eller"]) and finite_verbs(sub.rest)):
                opening = sub.as_main(view, again)
                yield change("relative_clause", RELATIVE, full_stop(left[-1], sub.verb, opening))


def _it(noun: Token, others: Tokens) -> str | None:
    """ "den" or "det", if nothing else in the sentence has the noun's gender."""
    gender = noun.morph.get("Gender")
    if is_person(noun) or noun.morph.get("Number") != "Sing" or has(others, ["den", "det", "detta"]):
        return None
    earlier = [token for token in others if token.index < noun.index and token.pos in NOMINAL]
    rivals = any(token.morph.get("Gender", gender) == gender and not is_person(token) for token in earlier)
    return None if rivals else {"Com": "den", "Neut": "det"}.get(gender or "")


def _is_only_antecedent(view: View, main: MainClause, noun: Tokens) -> bool:
    """In "chefen för banken, som" the clause may belong to either noun."""
    before = noun[0].index - 1
    if noun[-1].pos not in NOMINAL:
        return False
    if before == main.subject[-1].index:
        return True
    if view.pos(before) == "ADP":
        return view.pos(before - 1) in ("VERB", "AUX", "ADV") or view.word(before - 1) in OWN | {
            "du",
            "vi",
            "man",
        }
    return view.pos(before) in ("VERB", "AUX", "ADV", "PRON", "PART")


def _tells_more(main: MainClause, noun: Tokens, comma: bool) -> bool:
    """The clause adds a fact about the noun, and does not say which one is meant."""
    left = [*main.front, main.verb, *main.rest]
    cleft = has(main.subject, ["det"]) and main.verb.lower in ("är", "var")
    if cleft or leaves_clause_open(main.rest) or finite_verbs(main.rest):
        return False
    if is_name(noun):
        return comma or not has(left, ["det"])
    if comma and is_known(noun):
        return not has(left, NEGATIONS | RESTRICTIONS)
    uncertain = has(
        left, NEGATIONS | RESTRICTIONS | MODALS | CONDITIONS - {"om"} | {"att", "varje", "alla", "som"}
    )
    wished = any(inflection.lemma(token.lower) in _WISHING for token in left if token.pos in ("VERB", "AUX"))
    if uncertain or wished or sets_a_case(main) or is_in_doubt(main):
        return False
    if noun[0].lower not in ("en", "ett") or length(left) < 4:
        return False
    factual = main.verb.lower in ("är", "har") or main.verb.morph.get("Tense") == "Past"
    return noun[-1].lower not in _EMPTY_NOUNS and (comma or factual) and not has(main.subject, ["man", "du"])
