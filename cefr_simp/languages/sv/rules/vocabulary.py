"""The closed word classes that the rules test for."""

from cefr_simp.languages.editing import words

OBJECT_FORM = {
    "jag": "mig",
    "du": "dig",
    "han": "honom",
    "hon": "henne",
    "vi": "oss",
    "ni": "er",
    "de": "dem",
}
SUBJECT_PRONOUNS = frozenset(OBJECT_FORM) | {"man"}
REFLEXIVES = words("sig mig dig oss er")
OWN = words("sin sitt sina sig")
POSSESSIVES = words(
    "min mitt mina din ditt dina vår vårt våra er ert era hans hennes dess deras sin sitt sina"
)
POINTING_BACK = words(
    "han hon den det de honom henne dem hans hennes dess deras denna denne detta dessa där då"
)
POINTING_BACK |= words("sådan sådant sådana samma annars så dit därför")

NEGATIONS = words("inte ej icke aldrig ingen inget inga ingenting knappast sällan varken knappt")
RESTRICTIONS = words("bara endast enbart först förrän få högst minst")
QUANTIFIERS = words(
    "ingen inget inga få varje var varannan vart någon något vem vad vilka bara endast enbart varken"
)
QUANTIFIERS |= words("alla allt samtliga antingen inte även också färre fler allting ingenting")
MODALS = words(
    "kan kunde ska skall skulle måste bör borde får vill ville behöver tänker kommer lär torde brukar"
)

SENTENCE_ADVERBS = words("""
    inte ej aldrig alltid ofta oftast sällan också även bara endast enbart dock ju nog väl kanske troligen
    redan fortfarande alltjämt ännu därför alltså således ändå dessutom nu då egentligen faktiskt verkligen
    vanligtvis vanligen ibland knappast emellertid däremot nämligen sedan därmed förmodligen antagligen
    sannolikt möjligen naturligtvis givetvis tyvärr numera gärna helst snart nyligen tidigare samtidigt ens
    främst normalt istället åtminstone visserligen säkert slutligen därefter exempelvis eventuellt hittills
    heller längre alls absolut självklart troligtvis uppenbarligen tydligen plötsligt omedelbart genast
    nästan senare ursprungligen huvudsakligen t.ex. bl.a. dessvärre själv själva
""")
ADVERB_PHRASES = (
    "till exempel",
    "bland annat",
    "i stället",
    "i dag",
    "i regel",
    "just nu",
    "t ex",
    "i sin tur",
    "i allmänhet",
    "i så fall",
    "i själva verket",
    "framför allt",
    "till slut",
    "i första hand",
    "så klart",
)
CONNECTIVES = words(
    "dock därför alltså således ändå dessutom däremot emellertid också även nämligen därmed heller"
)

SUBJUNCTIONS = words("""
    eftersom medan innan tills fastän huruvida ifall förrän såvida emedan vilket vilka vilken vars varför
    varvid varefter varav hur vad vem när
""")
CONDITIONS = words("om ifall såvida när förutsatt förutsättning tills förrän innan oavsett villkor")

REPORTING = words("""
    säga sade sa mena anse tycka tro hävda påstå berätta skriva uppge förklara konstatera betona påpeka
    meddela rapportera tillägga framhålla understryka svara fråga undra fortsätta varna hoppas frukta anta
    misstänka bedöma föreslå kräva lova medge erkänna förneka visa tyda antyda tänka veta känna twittra
    klaga anföra sammanfatta resonera minnas höra argumentera insistera bekräfta notera heta
""")

PEOPLE = words("""
    person människa man kvinna barn flicka pojke förälder mamma pappa mor far son dotter bror syster vän
    granne elev student patient kund gäst medlem ledamot chef ordförande minister president kung drottning
    polis professor advokat expert journalist präst konstnär politiker tolk personal sköterska författare
    direktör senator guvernör borgmästare talesperson talesman ekonom psykolog docent lektor rektor kapten
    general vd arkitekt ingenjör forskare läkare lärare ledare ägare arbetare givare tagare havare
    handläggare domare åklagare spelare tränare grundare invånare medborgare användare besökare läsare
    förare säljare köpare historiker analytiker soldat regering riksdag kommun region myndighet nämnd
    styrelse domstol företag förening parti organisation stat bank kommission kommitté parlament fullmäktige
    socialtjänst landsting församling familj farfar farmor morfar mormor fru make maka kollega kompis
    klasskamrat vakt tjuv kock bonde målare sångare regissör poet fotograf chaufför jury publik väljare
    tingsrätt hovrätt kongress senat armé militär hund katt varg björn
""")
AUTHORITY_ENDINGS = tuple(
    words("""
    verket verkets styrelsen styrelsens myndigheten myndighetens kassan kassans förmedlingen förmedlingens
    inspektionen inspektionens kollegiet kollegiets fogden fogdens institutet banken ombudsmannen
    departementet partiet demokraterna rådet makten
""")
)
