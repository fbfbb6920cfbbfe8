"""Swedish word lists and patterns for the level analyser."""

import re
from pathlib import Path

from cefr_simp.languages.level_cues import LevelCues, forms, paradigms, replacements

_ENDINGS = """
    n> t> en> et> an>a na> ar> er> r> ar>e or>a arna> erna> rna> arna>e orna>a arna>are ena>e a> e> tt> tt>d
    de> dde> er>a de>a te>a t>a d>a da>a ta>a ts>a des>a tes>a s>a it>a en>a na>a et>a nde> ande>a are> ast>
    aste> ra>er re>er ret>er ren>er rar>er rarna>er la>el let>el lar>el ler>el larna>el lerna>el na>en et>en
    mmet>m mmen>m mma>m mmar>m nnen>n de>da dde>da tt>da tte>ta tt>ta mde>mma mt>mma nde>nna nt>nna mmare>m
    eet>eum eer>eum iet>ium ier>ium
"""
_IRREGULAR = """
    be,bad,bett binda,band,bundit,bunden bita,bet bjuda,bjöd bli,blev,blivit brinna,brann,brunnit
    bryta,bröt,brutit,bruten bära,bar,burit dra,drog,dragit,dragen dricka,drack,druckit driva,drev dö,dog
    dölja,dolde,dolt falla,föll fara,for finna,fann,funnit finnas,fanns,funnits flyga,flög,flugit
    flyta,flöt,flutit frysa,frös,frusit få,fick försvinna,försvann,försvunnit,försvunnen ge,gav,givit,given
    glida,gled glädja,gladde gripa,grep gråta,grät gå,gick,gången göra,gjorde,gjort,gjord,gjorda ha,hade,haft
    heta,hette hinna,hann,hunnit hugga,högg hålla,höll kliva,klev knyta,knöt,knutit krypa,kröp,krupit le,log
    lida,led ligga,låg,legat ljuga,ljög,ljugit låta,lät lägga,lade,lagt,lagd,lagda njuta,njöt,njutit rida,red
    rinna,rann,runnit riva,rev se,såg sitta,satt,suttit sjunga,sjöng sjunka,sjönk skina,sken skjuta,sköt
    skrika,skrek skriva,skrev skära,skar,skurit slippa,slapp,sluppit slita,slet sluta,slöt
    slå,slog,slagit,slagen spricka,sprack,spruckit sprida,spred springa,sprang,sprungit sticka,stack,stuckit
    stiga,steg stjäla,stal,stulit,stulen stryka,strök,strukit stå,stod svika,svek svära,svor,svurit
    säga,sa,sade,sagt sälja,sålde,sålt,såld,sålda sätta,satte,satt,satta ta,tog,tagit,tagen,tagna veta,visste
    vika,vek vinna,vann,vunnit växa,vuxit välja,valde,valt,vald,valda vänja,vande äta,åt
    sova,sov komma,kom svälta,svalt bok,böcker,böckerna
    bonde,bönder,bönderna bror,bröder,bröderna,brodern dotter,döttrar,döttrarna far,fadern,fäder
    fot,fötter,fötterna hand,händer,händerna land,länder,länderna man,män,männen mor,modern,mödrar mus,möss
    natt,nätter,nätterna rot,rötter,rötterna son,söner,sönerna stad,städer,städerna,stan
    strand,stränder,stränderna tand,tänder,tänderna öga,ögon,ögonen öra,öron,öronen ö,ön,öar,öarna å,ån
    liten,lilla,små,mindre,minst stor,större,störst lång,längre,längst ung,yngre,yngst
    gammal,gamla,äldre,äldst låg,lägre,lägst tung,tyngre,tyngst
"""
_DEPONENTS = """
    finnas finns fanns funnits hoppas hoppades hoppats lyckas lyckades lyckats misslyckas misslyckades
    misslyckats trivas trivs trivdes trivts minnas minns mindes andas andades kännas känns kändes känts
    träffas träffades träffats ses sågs setts hörs höras hördes synas syns syntes tyckas tycks tycktes umgås
    umgicks slåss slogs låtsas låtsades fattas saknas saknades behövs behövas behövdes vistas vistades vistats
    skiljas skildes kramas kramades pussas skämmas skäms skämdes svettas åldras töras törs föds födas föddes
    kallas samlas samlades möts mötas möttes märks handskas trängs trängas enas enades
"""
_NUMERALS = (
    "ett|en|två|tre|fyra|fem|sex|sju|åtta|nio|tio|elva|tolv|tretton|fjorton|femton|sexton|sjutton|arton|"
    "nitton|tjugo|trettio|fyrtio|femtio|sextio|sjuttio|åttio|nittio|hundra|tusen"
)


CUES = LevelCues(
    word_levels=Path(__file__).with_name("word_levels.tsv"),
    more_levels=None,
    irregular=paradigms(_IRREGULAR),
    endings=replacements(_ENDINGS),
    compound_links=replacements("> s> >a >e s>a s>e e>a o>a u>a e> ->"),
    vowels=re.compile("[aeiouyåäöé]"),
    nominalisation=re.compile(r".{3}(?:ing|ande|ende|else|het|tion|sion|itet|skap|ism|ans|ens)$"),
    learned=re.compile(
        r"^(?:be|er|an|för|före|till|åter|miss|sam)...{2}|...(?:era|isk|iv|ell|bar|mässig|aktig)$"
    ),
    number_word=re.compile(f"(?:{_NUMERALS}){{2,6}}"),
    not_passive=frozenset(_DEPONENTS.split()),
    word_classes=forms(
        formal="""
            ej icke skall samt dock således emellertid därmed därtill därav därvid därutöver varvid varav vars
            vilken vilket vilka denna detta dessa denne dennes dess densamma detsamma såväl såsom huruvida
            angående beträffande avseende gällande rörande jämte medelst enligt inom endast enbart även
            ytterligare respektive samtliga envar härmed vederbörande ifall såvida såvitt torde må
        """,
        connective="""
            eftersom därför medan fastän trots däremot dessutom alltså ändå annars istället nämligen
            samtidigt förutom oavsett varken antingen desto snarare
        """,
        modal="kan kunde kunna kunnat ska skulle måste bör borde får fick vill ville velat lär behöver",
        negation="inte aldrig ingen inget inga ingenting knappast",
        personal="jag mig min mitt mina du dig din ditt dina vi oss vår vårt våra ni er ert era",
        perfect="har hade ha",
    ),
)
