"""Passive to active."""

import re
from collections.abc import Iterator
from itertools import takewhile

from cefr_simp.languages.editing import (
    PASSIVE,
    Change,
    Tokens,
    View,
    capitalised,
    cased_like,
    change,
    has,
    joined,
    swap,
    words,
)
from cefr_simp.languages.sv.rules import inflection
from cefr_simp.languages.sv.rules.clauses import MainClause, main_clause
from cefr_simp.languages.sv.rules.noun_phrases import is_person, is_plain_phrase, mid_sentence, opening_phrase
from cefr_simp.languages.sv.rules.vocabulary import NEGATIONS, OBJECT_FORM, OWN, QUANTIFIERS
from cefr_simp.languages.sv.rules.word_order import is_finite, opening_adverbs
from cefr_simp.parsing.tokens import Token

_SUBJECT_FORM = {form: subject for subject, form in OBJECT_FORM.items()}
_AUXILIARIES = words("kan kunde ska skall måste bör får har hade")
# After these "av" names the doer even when it is a thing.
# "drivas av", "styras av" and "stödjas av" may name a motive, a fuel or a ground instead.
_CAUSING = words("orsaka påverka reglera finansiera skydda förstöra")
# After these "av" names a source, a part or a material.
_NOT_A_DOER = words(
    "bestå utgöra drabba köpa låna hyra kräva få följa förvänta vänta ärva begära befolka fylla "
    "omge prägla känneteckna locka besvära plåga träffa nå inspirera imponera"
)
# Acts that some person must do, so that "man" adds nothing.
_DELIBERATE = words("""
    använda göra skicka lämna betala söka ange skriva läsa beställa boka köpa sälja mäta räkna beräkna
    jämföra undersöka kontrollera anmäla överklaga förvara ta ge dela behandla beskriva förklara lösa välja
    fylla hämta registrera dokumentera bedöma testa tvätta rengöra diskutera studera planera ordna bygga
    utföra genomföra införa inrätta utforma tillverka odla framställa hitta upptäcka publicera undvika följa
    beakta tillämpa redovisa rapportera erbjuda utreda pröva granska nämna placera servera
""")
_ADVERBIAL = re.compile(
    r"för att|den \d|\d{4}\b|(?:i|på) (?:går|dag|fjol|\w+dag(?:s|en)|\w+(?:uari|ember))\b"
)
_ALSO_BY_ITSELF = words("ge dela lösa fylla följa placera lämna räkna beräkna bedöma ange sälja ta")
_HANDING_OVER = words("skicka lämna sälja ge skänka överlämna anmäla köra")
_PARTICLES = words("in ut upp ner ned bort fram tillbaka igenom ihop emot")
_NOT_PART_OF_THE_AGENT = words("efter under genom enligt när eftersom innan år redan senast sedan")


def activate(view: View) -> Iterator[Change]:
    main = main_clause(view.body)
    if not main or not view.is_statement or not (found := _passive_verb(view, main)):
        return
    subject, between, verb = found
    base, active = inflection.infinitive(verb.lower), inflection.active(verb)
    after = view.body[max(verb.index, subject[-1].index) + 1 :]
    if main.inverted and verb is main.verb and (opening_adverbs(after) or has(after[:1], _PARTICLES)):
        return
    particle = after[: has(after[:1], _PARTICLES) or view.say(after[:2]) == "under av"]
    after = after[len(particle) :]
    late = opening_adverbs(after) if verb is main.verb and not particle else []
    after = after[len(late) :]
    patient = OBJECT_FORM.get(view.say(subject).lower()) or mid_sentence(view, subject)
    if not active or not patient or not _may_move(subject, between + late, after):
        return
    if agent := _agent(view, after, base):
        doer, last = _SUBJECT_FORM.get(view.say(agent), view.say(agent)), agent[-1]
    elif _anyone_does(view, main, base, after) and not has(late, ["också", "även", "bara"]):
        doer, last = "man", max([verb, *subject, *particle, *late], key=lambda token: token.index)
    else:
        return
    finite, infinite = (active, "") if verb is main.verb else (main.verb.lower, active)
    ending = joined(view.say(between), view.say(late), infinite, view.say(particle), patient)
    if main.inverted:
        patch = swap([main.verb, last], joined(finite, doer, ending))
    else:
        opening = joined(doer, finite, ending)
        patch = swap(
            [subject[0], last], cased_like(subject[0], opening) if subject[0].index == 0 else opening
        )
    yield change("passive", PASSIVE, patch)


def activate_with_bli(view: View) -> Iterator[Change]:
    """Bilen blev stoppad av polisen. -> Polisen stoppade bilen."""
    main = main_clause(view.body)
    if not main or not view.is_statement or main.inverted or main.lead or len(main.rest) < 3:
        return
    participle, *after = main.rest
    if main.verb.lower not in ("blev", "blir") or participle.morph.get("VerbForm") != "Part":
        return
    active = inflection.from_participle(participle.lower, past=main.verb.lower == "blev")
    agent = _agent(view, after, inflection.infinitive(f"{active}s"))
    patient = OBJECT_FORM.get(view.say(main.subject).lower()) or mid_sentence(view, main.subject)
    if active and agent and patient and _may_move(main.subject, [], after):
        doer = _SUBJECT_FORM.get(view.say(agent), view.say(agent))
        yield change(
            "passive", PASSIVE, swap([main.subject[0], agent[-1]], capitalised(joined(doer, active, patient)))
        )


def activate_relative(view: View) -> Iterator[Change]:
    """beslut som har fattats av nämnden -> beslut som nämnden har fattat"""
    for pronoun in view.body:
        if pronoun.lower != "som":
            continue
        chain = view.body[pronoun.index + 1 :]
        adverbs = opening_adverbs(chain)
        verbs = list(takewhile(lambda token: token.pos in ("AUX", "VERB"), chain[len(adverbs) :]))
        if not verbs or verbs[-1].morph.get("Voice") != "Pass" or len(verbs) > 2:
            continue
        verb = verbs[-1]
        after = view.body[verb.index + 1 :]
        agent = _agent(view, after, inflection.infinitive(verb.lower))
        active = inflection.active(verb)
        if (
            not agent
            or not active
            or has(agent, OWN)
            or (len(verbs) == 2 and verbs[0].lower not in _AUXILIARIES)
        ):
            continue
        if has(after[len(agent) :], ["och", "eller", "men", *OWN]) or (
            adverbs and agent[0].pos in ("DET", "NUM")
        ):
            continue
        helper = "har" * (verb.morph.get("VerbForm") == "Sup") if len(verbs) == 1 else verbs[0].lower
        new = joined(_SUBJECT_FORM.get(view.say(agent), view.say(agent)), view.say(adverbs), helper, active)
        yield change("passive", PASSIVE, swap([chain[0], agent[-1]], new))


def _passive_verb(view: View, main: MainClause) -> tuple[Tokens, Tokens, Token] | None:
    """The whole subject, the adverbs between the verbs, and the verb in -s."""
    if main.verb.morph.get("Voice") == "Pass":
        follows = main.is_certain and main.subject[0].index == main.verb.index + 1
        return (main.subject, [], main.verb) if follows or not main.inverted else None
    verb = next((token for token in main.rest if token.pos in ("VERB", "AUX")), None)
    if main.verb.lower not in _AUXILIARIES or not verb or verb.morph.get("Voice") != "Pass":
        return None
    middle = view.tokens[main.verb.index + 1 : verb.index]
    if (
        not verb.lower.endswith("ts" if main.verb.lower in ("har", "hade") else "s")
        or verb.morph.get("Tense") == "Past"
    ):
        return None
    cut = next(at for at in range(len(middle) + 1) if opening_adverbs(middle[at:]) == middle[at:])
    if main.inverted:
        return (
            (middle[:cut], middle[cut:], verb) if opening_phrase(middle[:cut]) == middle[:cut] != [] else None
        )
    return None if cut else (main.subject, middle, verb)


def _may_move(subject: Tokens, adverbs: Tokens, after: Tokens) -> bool:
    """Nothing that follows leans on the old subject, and no quantifier changes scope."""
    core = opening_phrase(subject)
    if not is_plain_phrase(subject) or len(subject) > 6 or has(subject, QUANTIFIERS):
        return False
    if (
        has(subject[-1:], ["det", "man"])
        or has(after, OWN)
        or has(adverbs, ["bara", "endast", "enbart", "själv"])
    ):
        return False
    if has(adverbs, NEGATIONS) and (
        core[0].lower in ("en", "ett", "många", "vissa", "några", "flera") or core[0].pos == "NUM"
    ):
        return False
    joins_verbs = any(
        token.pos == "CCONJ" and any(each.pos in ("VERB", "AUX") for each in after[at:])
        for at, token in enumerate(after)
    )
    return not joins_verbs and not has(after[:1], ["och", "eller", "som", "vara", "ha"])


def _agent(view: View, after: Tokens, verb: str | None) -> Tokens:
    if not has(after[:1], ["av"]) or verb in _NOT_A_DOER:
        return []
    agent = opening_phrase(after[1:])
    rest = after[1 + len(agent) :]
    if not agent or has(agent, QUANTIFIERS) or len(agent) > 5:
        return []
    ends = (
        not rest
        or (is_finite(rest[0]))
        or rest[0].lower in _NOT_PART_OF_THE_AGENT
        or bool(_ADVERBIAL.match(view.say(rest)))
        or (rest[0].lower == "till" and verb in _HANDING_OVER)
        or (rest[0].pos == "ADP" and agent[-1].lower in _SUBJECT_FORM)
    )
    acts = is_person(agent[-1]) or agent[-1].lower in _SUBJECT_FORM or verb in _CAUSING
    return agent if ends and acts else []


def _anyone_does(view: View, main: MainClause, verb: str | None, after: Tokens) -> bool:
    """With "du" or "vi" nearby, "man" would read as a third party or as the reader."""
    addressed = has(view.tokens, words("du dig din ditt dina vi oss vår vårt våra ni er jag man av"))
    general = verb not in _ALSO_BY_ITSELF or main.verb.lower in ("kan", "måste", "bör", "ska", "skall", "får")
    stranded = bool(after) and after[-1].pos == "ADP"
    has_object = bool(opening_phrase(after))
    return (
        verb in _DELIBERATE
        and general
        and not (addressed or stranded or has_object or is_person(main.subject[-1]))
    )
