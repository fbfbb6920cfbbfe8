"""Frees the verb that is packed into a noun phrase."""

import re
from collections.abc import Iterator

from cefr_simp.languages.editing import (
    Change,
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
from cefr_simp.languages.sv.rules.clauses import ends_here, main_clause
from cefr_simp.languages.sv.rules.noun_phrases import opening_phrase
from cefr_simp.languages.sv.rules.vocabulary import OWN
from cefr_simp.languages.sv.rules.word_order import is_finite, opening_adverbs
from cefr_simp.parsing.tokens import Token

# Acts with a doer, whose "av" names the object. Each is the noun, the infinitive and the present tense.
_ACTS = {
    noun: (infinitive, present)
    for noun, infinitive, present in (
        row.split(":")
        for row in words("""
        användning:använda:använder användande:använda:använder bedömning:bedöma:bedömer
        beräkning:beräkna:beräknar behandling:behandla:behandlar hantering:hantera:hanterar
        undersökning:undersöka:undersöker tillverkning:tillverka:tillverkar
        framställning:framställa:framställer produktion:producera:producerar planering:planera:planerar
        registrering:registrera:registrerar betalning:betala:betalar köp:köpa:köper inköp:köpa:köper
        försäljning:sälja:säljer beställning:beställa:beställer bokning:boka:bokar val:välja:väljer
        mätning:mäta:mäter kontroll:kontrollera:kontrollerar granskning:granska:granskar
        analys:analysera:analyserar utvärdering:utvärdera:utvärderar genomförande:genomföra:genomför
        införande:införa:inför byggande:bygga:bygger skapande:skapa:skapar rengöring:rengöra:rengör
        förvaring:förvara:förvarar transport:transportera:transporterar installation:installera:installerar
        byte:byta:byter tolkning:tolka:tolkar tillämpning:tillämpa:tillämpar prövning:pröva:prövar
        rapportering:rapportera:rapporterar vaccination:vaccinera:vaccinerar
        vaccinering:vaccinera:vaccinerar finansiering:finansiera:finansierar utformning:utforma:utformar
        bekämpning:bekämpa:bekämpar odling:odla:odlar import:importera:importerar
        förlängning:förlänga:förlänger ändring:ändra:ändrar leverans:leverera:levererar
        sortering:sortera:sorterar städning:städa:städar redovisning:redovisa:redovisar
        utredning:utreda:utreder fördelning:fördela:fördelar publicering:publicera:publicerar
        renovering:renovera:renoverar dokumentation:dokumentera:dokumenterar rivning:riva:river
        översättning:översätta:översätter handläggning:handlägga:handlägger utförande:utföra:utför
    """)
    )
}
_NEED_NO_OBJECT = ("betala", "beställa", "boka")
_BEFORE_PARTICIPLE = ("av", "i", "på", "vid")
_STATED = words("angivit nämnt beskrivit föreskrivit fastställt redovisat föreslagit lämnat")
_ADDRESS = words("du dig din ditt dina vi oss vår vårt våra jag ni er")
_DONE_OR_FEARED = re.compile(
    r"döm|dom(?:en|ar)?$|straff|åtal|misst[äa]nk|anklag|gr[ei]p|häkt|anh[åö]ll|böt|fäll[dt]|anmäl|kriti|risk|oro"
)
"""After these, "för" names a deed or a danger, and "för att" would make it an aim."""
_REASON = "A noun for an action became a verb."


def unfold_nominalisation(view: View) -> Iterator[Change]:
    """genom användning av -> genom att använda; Vid bedömning av -> När man bedömer"""
    for preposition, noun, of in zip(view.tokens, view.tokens[1:], view.tokens[2:], strict=False):
        if of.lower != "av" or noun.morph.get("Number") != "Sing":
            continue
        base, thing = inflection.lemma(noun.lower), opening_phrase(view.tokens[of.index + 1 :])
        if base not in _ACTS or not thing or has(thing, OWN) or noun.text != noun.lower:
            continue
        if (
            view.word(thing[-1].index + 1) in ("och", "eller", "samt", ",")
            or view.pos(preposition.index - 1) == "CCONJ"
        ):
            continue
        infinitive, present = _ACTS[base]
        main = main_clause(view.body)
        blamed = any(_DONE_OR_FEARED.match(token.lower) for token in view.tokens[: preposition.index])
        if preposition.lower == "genom" or (preposition.lower == "för" and noun.lower == base and not blamed):
            new = f"{preposition.lower} att {infinitive}"
        elif (
            preposition.lower == "vid"
            and preposition.index == 0
            and main
            and main.verb.morph.get("Tense") == "Pres"
        ):
            if has(view.tokens, ["du", "vi", "jag", "ni"]):
                continue
            new = f"när man {present}"
        else:
            continue
        patch = swap([preposition, of], cased_like(preposition, new))
        yield change("nominalisation", _REASON, patch)


def unfold_empty_verb(view: View) -> Iterator[Change]:
    """Betalning av hyran ska ske i förskott. -> Hyran ska betalas i förskott."""
    act = _ACTS.get(inflection.lemma(view.word(0)) or "")
    thing = opening_phrase(view.body[2:]) if view.word(1) == "av" else []
    main = main_clause(view.body) if act and view.tokens[0].morph.get("Number") == "Sing" else None
    if not act or not main or main.front != view.tokens[: 1 + bool(thing)] + thing or has(thing, OWN):
        return
    adverbs = opening_adverbs(main.rest)
    helped = main.verb.lower in ("ska", "skall", "kan", "måste", "bör", "får")
    last = view.at(main.verb.index + len(adverbs) + 1) if helped else main.verb
    if not last or last.lower not in (("ske", "göras") if helped else ("sker", "görs")):
        return
    later = view.body[last.index + 1 :]
    if not later or has(later, ["av", "och", "men", "den", "det"]) or has(view.tokens, ["inte", "ej"]):
        return
    infinitive, present = act
    helper = view.say([main.verb, *adverbs]) * helped
    if thing:
        passive = infinitive + "s" if helped or present == infinitive + "r" else infinitive[:-1] + "s"
        new = joined(view.say(thing), helper, passive)
    elif infinitive in _NEED_NO_OBJECT and not has(later, _ADDRESS):
        new = joined("man", helper, infinitive if helped else present)
    else:
        return
    yield change("nominalisation", _REASON, swap([view.tokens[0], last], capitalised(new)))


def unfold_participle(view: View) -> Iterator[Change]:
    """de av regeringen föreslagna reglerna -> reglerna som regeringen har föreslagit"""
    for article, preposition in zip(view.tokens, view.tokens[1:], strict=False):
        if (
            article.lower not in ("den", "det", "de", "en", "ett")
            or preposition.lower not in _BEFORE_PARTICIPLE
        ):
            continue
        agent = view.tokens[preposition.index + 1 : preposition.index + 2]
        participle, noun = view.at(preposition.index + 2), view.at(preposition.index + 3)
        if (
            not (participle and noun)
            or agent[0].pos not in ("NOUN", "PROPN")
            or agent[0].morph.get("Case") == "Gen"
        ):
            continue
        clause = _as_clause(view, preposition, agent[0], participle)
        is_definite = article.lower.startswith("d")
        if not clause or noun.pos != "NOUN" or is_definite != (noun.morph.get("Definite") == "Def"):
            continue
        following = view.at(noun.index + 1)
        if following and (following is view.tokens[-1] or is_finite(following) or ends_here(view, [noun])):
            new = joined("" if is_definite else article.lower, noun.text, "som", clause)
            patch = swap([article, noun], cased_like(article, new))
            yield change("participle", "A phrase before the noun became a clause after it.", patch)


def _as_clause(view: View, preposition: Token, noun: Token, participle: Token) -> str | None:
    """What follows "som"."""
    place = view.say([preposition, noun])
    if participle.lower.endswith("nde"):
        verb = inflection.present(participle.lower)
        return joined(verb, place) if verb and preposition.lower != "av" else None
    supine = inflection.supine(participle.lower)
    if supine and preposition.lower == "av":
        return joined(noun.text, "har", supine)
    return f"har {supine}s {place}" if supine in _STATED else None
