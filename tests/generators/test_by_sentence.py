import cefr_simp

HARD = "Eleverna erhåller information avseende terminsstarten samt kompletterande läromedel."


def test_only_hard_sentences_change_and_the_layout_stays():
    before, after = "Välkommen\n\n- Hej!  Vi ses snart.\r\n- ", "\t Tack.\n"
    result = cefr_simp.simplify(f"{before}{HARD}{after}", "A2")

    assert result.output.startswith(before)
    assert result.output.endswith(after)
    assert "erhåller" not in result.output
    assert "erhåller" in " ".join(edit.before for edit in result.edits)


def test_a_kept_term_holds_in_every_sentence():
    result = cefr_simp.simplify(f"{HARD} {HARD.replace('Eleverna', 'Lärarna')}", "A2", keep=["erhåller"])
    assert result.output.count("erhåller") == 2
    assert result.output != result.source
