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
        "Anna Berg har inte körkort. Hon tar bussen till jobbet.",
    ),
    (
        "Anna Berg, professor i historia, skriver en bok om kriget.",
        "Anna Berg är professor i historia. Hon skriver en bok om kriget.",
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
    ("Du kan få bidrag för byte av fönster.", "Du kan få bidrag för att byta fönster."),
    ("Dessa regler gäller från i dag.", "De här reglerna gäller från i dag."),
    ("Det är dock svårt att få plats.", "Men det är svårt att få plats."),
    ("Eftersom det regnade stannade vi hemma.", "Det regnade. Därför stannade vi hemma."),
    ("Vi gick ut trots att det snöade.", "Det snöade. Ändå gick vi ut."),
    ("Min bror, som bor i Malmö, är läkare.", "Min bror bor i Malmö. Han är läkare."),
    ("Jag har en syster som bor i Göteborg.", "Jag har en syster. Hon bor i Göteborg."),
    ("Vi besökte slottet, som byggdes på 1600-talet.", "Vi besökte slottet. Det byggdes på 1600-talet."),
    (
        "Stockholm, Sveriges huvudstad, ligger vid Mälaren.",
        "Stockholm är Sveriges huvudstad. Stockholm ligger vid Mälaren.",
    ),
    ("Har du frågor, kontakta oss.", "Om du har frågor, kontakta oss."),
    ("Betalas inte avgiften i tid stängs kortet av.", "Om avgiften inte betalas i tid stängs kortet av."),
    ("Boken skrevs av Astrid Lindgren.", "Astrid Lindgren skrev boken."),
    ("Brevet skickades av Anna till kommunen.", "Anna skickade brevet till kommunen."),
    ("Bilen blev stoppad av polisen.", "Polisen stoppade bilen."),
    ("Ansökan måste skrivas under av båda föräldrarna.", "Båda föräldrarna måste skriva under ansökan."),
    ("De i lagen angivna kraven måste uppfyllas.", "Kraven som har angivits i lagen måste uppfyllas."),
    ("Den i Malmö boende kvinnan vann priset.", "Kvinnan som bor i Malmö vann priset."),
    ("Betalning av hyran ska ske i förskott.", "Hyran ska betalas i förskott."),
    ("Betalning sker i kassan.", "Man betalar i kassan."),
    (
        "Fyll i hela blanketten och skicka den till kommunen.",
        "Fyll i hela blanketten. Skicka den till kommunen.",
    ),
    (
        "Vägarna är ofta hala här, särskilt på vintern.",
        "Vägarna är ofta hala här. Det gäller särskilt på vintern.",
    ),
    (
        "Kursen är helt gratis, det vill säga att du inte betalar något.",
        "Kursen är helt gratis. Det betyder att du inte betalar något.",
    ),
    (
        "Han kommer kanske hit i morgon, men hans syster stannar hemma.",
        "Han kommer kanske hit i morgon. Men hans syster stannar hemma.",
    ),
    ("Eleven skall komma i tid.", "Eleven ska komma i tid."),
    ("Alla kan bidraga till festen.", "Alla kan bidra till festen."),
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
    "Barnen badade i sjön, de vuxna satt i skuggan och hunden sov under bordet.",  # a series of three
    "Han arbetar som lärare på dagen, kock på kvällen och skriver böcker på natten.",
    "Robin Olsson, som föddes i Vimmerby, skrev många barnböcker.",  # the name would be repeated
    "Hon pratade länge med Eva Berg, som är läkare i Lund.",  # "hon" would be either
    "Det betyder att du får en egen dator, du kan ta hem den på kvällen.",
    "Frukost vill nästan alla barn ha på morgonen och bör då också få det.",
    "ansökan skickas in i maj och du får svar i juni",
    "Han tog på sig en varm jacka, så han skulle hålla sig varm på vägen.",  # an aim
    # A guess or hearsay would become a fact.
    "Han kommer kanske hit i morgon och stannar hos oss en hel vecka.",
    "Förmodligen tog mannen bilen i Malmö och han körde den till Norge.",
    "Mannen uppges ha tagit bilen i Malmö och han körde den sedan till Norge.",
    "Mannen ska ha tagit bilen i Malmö, vilket ledde till en lång jakt.",
    "Han stannade kanske hemma hela dagen eftersom han var sjuk.",
    "Han låtsades vara en läkare som arbetade på sjukhuset i Lund.",
    "Det står i brevet att hyran blir högre, vilket drabbar många familjer.",
    # The adverb holds for both verbs.
    "Hon ringer aldrig till sin gamla mamma och berättar om sitt nya liv i staden.",
    "Hon besöker oftast sin mamma på söndagar och lagar en god middag åt henne.",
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
        "Pumpen drivs av vinden.",  # a source of power
        "Hon styrs av rädsla.",
    ],
)
def test_leaves_a_passive(proposed, source):
    assert "passive" not in proposed(source).values()


@pytest.mark.parametrize(
    "source", ["Han dömdes för försäljning av narkotika.", "Det finns en risk för användning av vapen."]
)
def test_a_deed_or_a_danger_does_not_become_an_aim(proposed, source):
    assert "nominalisation" not in proposed(source).values()


def test_a_question_is_no_condition(proposed):
    assert "condition" not in proposed("Kan du svara mig på det här, sa hon till pojken.").values()


def test_does_not_double_a_connective(proposed):
    source = "Det är därför svårt att parkera, och av den anledningen tar vi bussen."
    assert [text for text in proposed(source) if text.lower().count("därför") > 1] == []


def test_leaves_a_participle_that_has_no_passive(proposed):
    assert "participle" not in proposed("En i Sverige bosatt kvinna vann priset.").values()


def test_an_infinitive_does_not_become_a_command(proposed):
    source = "Nu ska jag gå hem och kolla min post och sedan ska jag laga lite mat."
    assert [text for text in proposed(source) if "Kolla" in text] == []
