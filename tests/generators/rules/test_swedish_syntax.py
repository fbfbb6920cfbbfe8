import pytest

REWRITES = [
    (
        "Skolan öppnar klockan åtta, men lärarna kommer redan klockan sju.",
        "Skolan öppnar klockan åtta. Men lärarna kommer redan klockan sju.",
    ),
    ("Vi har fått ditt brev och vi svarar inom en vecka.", "Vi har fått ditt brev. Vi svarar inom en vecka."),
    (
        "Kursen är helt gratis, du betalar bara för böckerna.",
        "Kursen är helt gratis. Du betalar bara för böckerna.",
    ),
    (
        "Tåget var inställt hela dagen, så vi tog bussen till stan.",
        "Tåget var inställt hela dagen. Därför tog vi bussen till stan.",
    ),
    (
        "Läraren rättar alla prov själv och skriver en kommentar till varje elev.",
        "Läraren rättar alla prov själv. Läraren skriver en kommentar till varje elev.",
    ),
    (
        "Eleverna läser en bok varje månad och skriver sedan en kort text om den.",
        "Eleverna läser en bok varje månad. De skriver sedan en kort text om den.",
    ),
    (
        "Hon sa att bussen var sen och att vägen var stängd.",
        "Hon sa att bussen var sen. Hon sa också att vägen var stängd.",
    ),
    ("Eftersom bussen inte kom i tid, fick vi gå hem.", "Bussen kom inte i tid. Därför fick vi gå hem."),
    (
        "Trots att hyran är hög vill de flesta familjer bo i området.",
        "Hyran är hög. Ändå vill de flesta familjer bo i området.",
    ),
    (
        "Vi stängde skolan i två dagar eftersom vi inte hade någon värme.",
        "Vi stängde skolan i två dagar. Det berodde på att vi inte hade någon värme.",
    ),
    (
        "Du bör boka en tid i förväg, eftersom köerna ofta är långa.",
        "Du bör boka en tid i förväg. Köerna är nämligen ofta långa.",
    ),
    (
        "Hyran blev högre i år, vilket inte förvånade någon expert.",
        "Hyran blev högre i år. Det förvånade inte någon expert.",
    ),
    (
        "Hon flyttade till Umeå, där hon snart fick ett arbete.",
        "Hon flyttade till Umeå. Där fick hon snart ett arbete.",
    ),
    ("Har du inte fått något svar kan du ringa oss.", "Om du inte har fått något svar kan du ringa oss."),
    (
        "Anna Berg, som inte har körkort, tar bussen till jobbet.",
        "Anna Berg har inte körkort. Anna Berg tar bussen till jobbet.",
    ),
    (
        "Anna Berg, professor i historia, skriver en bok om kriget.",
        "Anna Berg är professor i historia. Anna Berg skriver en bok om kriget.",
    ),
    (
        "Förra året köpte familjen ett hus som låg nära en liten sjö.",
        "Förra året köpte familjen ett hus. Huset låg nära en liten sjö.",
    ),
    (
        "Avgiften beror på din inkomst (se tabellen nedan).",
        "Avgiften beror på din inkomst. Se tabellen nedan.",
    ),
    (
        "Du måste ta med en handling med foto, till exempel pass eller körkort.",
        "Du måste ta med en handling med foto. Det kan till exempel vara pass eller körkort.",
    ),
    ("Beslutet fattas av kommunen.", "Kommunen fattar beslutet."),
    ("Han har inte hörts av polisen.", "Polisen har inte hört honom."),
    ("Blanketten ska skickas in före jul.", "Man ska skicka in blanketten före jul."),
    ("Vi följer de regler som har bestämts av riksdagen.", "Vi följer de regler som riksdagen har bestämt."),
    ("De av regeringen föreslagna reglerna är nya.", "Reglerna som regeringen har föreslagit är nya."),
    ("Vi sparar tid genom användning av datorer.", "Vi sparar tid genom att använda datorer."),
    ("Dessa regler gäller från i dag.", "De här reglerna gäller från i dag."),
    ("Det är dock svårt att få plats.", "Men det är svårt att få plats."),
    ("Kursen passar såväl barn som vuxna.", "Kursen passar både barn och vuxna."),
]

# A full stop would cut the second part off from a condition, a report, a denial or a noun.
UNSPLIT = [
    "Om du är sjuk stannar du hemma och vi ringer dig på kvällen.",
    "Du får bidrag om du bor i Sverige och du har barn under sexton år.",
    "Polisen tror att mannen tog bilen och han körde den till Norge.",
    "Bussen var sen och vägen var stängd i flera timmar, säger hon.",
    "Enligt polisen tog mannen bilen och han körde den till Norge.",
    "Ingen av eleverna kom i tid och lämnade in sin uppgift till läraren.",
    "Är skolan öppen i dag och kommer lärarna dit klockan åtta?",
    "Han stannade inte hemma därför att han var sjuk utan för att han var trött.",
    "Elever som saknar dator får låna en av skolan under hela året.",
    "Vi söker en lärare som kan arbeta på kvällar och helger.",
    "Det är alltid en läkare som bestämmer vilken medicin du får.",
    "Hon pratade med chefen för banken, som ligger mitt i staden.",
    "Under många år har om- och tillbyggnaderna kostat mycket pengar.",
    "Det beror på att lärare och elever ofta äter lunch i samma sal.",
    "Morgonen därpå kom en granne förbi huset och såg att dörren stod öppen.",
    "En del har flyttat till staden och arbetar på den nya fabriken där.",
    'Hon skrev "vi kommer i morgon och vi stannar en vecka" på kortet.',
    "ansökan skickas in i maj och du får svar i juni",
]


@pytest.mark.parametrize(("source", "expected"), REWRITES)
def test_rewrites(proposed, source, expected):
    assert expected in proposed(source)


@pytest.mark.parametrize("source", UNSPLIT)
def test_does_not_split(proposed, source):
    assert [text for text in proposed(source) if ". " in text] == []


@pytest.mark.parametrize(
    "source",
    [
        "Bordet tillverkas av trä.",  # a material
        "Eleven hämtas av sin pappa.",  # "sin" would lose its subject
        "Alla frågor besvaras inte av läraren.",
        "Pengarna ska betalas ut till dig i maj.",  # "man" would be read as the reader
        "Barnet föds i maj.",
    ],
)
def test_leaves_a_passive(proposed, source):
    assert "passive" not in proposed(source).values()


def test_a_question_is_no_condition(proposed):
    assert "condition" not in proposed("Kan du svara mig på det här, sa hon till pojken.").values()
