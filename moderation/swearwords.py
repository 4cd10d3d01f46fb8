"""The stems that count as swearing.

An entry is a whole word, in lower case and without diacritics (й is written и, ё is е). A dash
stands for any letters, and brackets, bars and question marks work as in a regular expression.
Plain insults are left to reports: too many of them are also ordinary words.
"""

LATVIAN = """
    (ap|at|aiz|ie|iz|no|pa|par|pie|sa|uz|ne)?dir(s|st|sis|sa|su|si|sam|sas|sat|sies|ties|sej-|ten-)
    (ap|at|aiz|ie|iz|no|pa|par|pie|sa|uz)?dirs(t(a|s|i|u|ais|ie)|an-)  dirs(a|as)?(lai|gal|cau)-
    (ap|at|aiz|ie|iz|no|pie|sa)?pis(t|ts|ies|ties|is|tais|ta|tie|ej-|ien-|an(a|u|as|os))?
    (ap|at|aiz|ie|iz|no|pie|sa)pis(a|i|u|am|at|ti|tu|usi)  pisu  -pimp(is|i|ja|im|ju|ji|jiem)
    -mauk(a|as|ai|u|am)  maukasdel-  kuc(e|es|ei|i)  kucesdel-  pez(a|as|ai|u)  pedin(s|i|u|a|am)
    suds  sud(ains|aina|ainais|igs|iga|igi|igas|igais|abral-|abrol-|agabal-)
    ejdirs(t|a)  dirs(ai|ien-|ig-)  pimpit(is|i)  kucem  pediniem  pedik(is|i)  sudins  sudigak-
    p(e|i)d(e|a)rast(s|a|am|u|i|iem|us|y|ins|ini)?
"""
RUSSIAN_IN_LATIN = """
    -pizd-  pizg(e|i|u)(t|c|k)-  -pid(a|o)r(s|i|y|u|a|am|as-)?  bl(j|y|i)a(d|t)-  bl(j|y)a  blad
    (s|c)(u|y)ka  such(ka|ara)  (s|c)(u|y)kabl(j|y|i)a-  pidr(s|ik-|ila)?
    huj(s|a|u|am)  huli  huesos-  -nahu(j|y)  idinahui  (j|y)obtv(a|o)-  u(j|y)obok  ebatj
    (h|x|kh)u(j|y|i)  (h|x)u(j|i|y)(n(ja|ya|a|u|i)|lo|ov-|ev-|esos-)  xyu  xyi
    (na|po|ni|do|da)(h|x|kh)u(j|y|i)-  (o|a)(h|x|kh)u(j|y|i)?e(t|l|n|k)-
    (za|na|po|u|vy|vi|do|pro|ot|raz)(j|y|i)?eb(a(l|t|n)-|is|is-|ok|u)  (j|y)(e|o)b(a(l|t|n)-|u|nut-)
    eb(al|alo|at|an(y|i|u|a)-|lan-)  d(o|a)lb(o|a)(j|y|i)?(e|o)b-  mud(ak|ila)-  g(a|o)ndon-
    zalup-  (sh|s)l(j|y)uh(a|i|u)  shluh(a|i|u)  g(o|a)vn(o|a|juk-|yuk-)  (zh|z)op(a|u|e)
"""
ENGLISH = """
    -fuck-  f(u|v)k(ing|in|ed|er)?  f(v|a)?ck(ing|ed|er)?  fak(ju)?  phuck-  -bitch-  cunts?
    (bull|horse|dip)?shit(s|ty|ting|head-|hole-)?  -(ass|arse)hole-  dumbass  dickhead-  -cocksuck-
    whores?  sluts?  wankers?  twats?  bastards?  pussy  nigg(er|ers|a|as)  faggots?
    fcuk-  fuq  shit(e|face-|bag-|show)  batshit  biatch  slutty  wanking  pussies  jackass
"""
RUSSIAN = """
    -пизд-  -пидор-  пидар-  пидр(ы|ила)?  бля  бля(д|т)-  выбляд-  сук(а|и|е|у|ои|ин|ины)
    суч(ка|ара)
    (на|по|ни|до|о|а|за)?ху(и|е|я|ю)-  хули  еб  д(о|а)лб(о|а)(е|ио)б-  муд(ак|ач|ил|озвон)-
    (за|на|по|у|вы|до|про|при|пере|(раз|с|от|под|в|об|из)(ъ|ь))?еб(а|у|л|и|н|о|е|ы|к)-
    (за|у|на)еб  г(а|о)ндон-  залуп-  шлюх-  г(о|а)вн(о|а|е|ом|юк-)  жоп(а|у|е|ы|ои)  дроч-
    сук(ам|ами)  сучон(ок|ка)  сукабля-  пезд(а|ы|у|е)  блеат-  педик(и|а|у)?  шалав-  мудло
    говен(ыи|ая|ое)  мозгоеб-  хуле  -нахуи  ебтво-  п(е|и)дераст(а|у|ом|е|ы|ов|ам|ами|ах)?
"""

# Without their diacritics these are ordinary words, so they count only as written.
ONLY_AS_WRITTEN = frozenset(
    ["sūd" + ending for ending in ("s", "a", "ā", "am", "i", "u", "us", "iem", "os")]
    + ["bļ" + ending for ending in ("a", "aģ", "e", "ed", "eģ", "aķ", "eķ")]
)
# Ordinary words that a stem fits, at least once their diacritics are gone. Spelt like this they
# are never swearing. `python -m benchmarks.word_filter` finds them.
INNOCENT = """
    cūk(a|ā)  sukā  sūk(a|ā)  suķ(a|ā)  šuka  pēdiņ(a|ā|u|i|š|am|ām|iem)  sāpīšu  vieb-
    (ap|at|aiz|ie|iz|no|pie|sa)?pī(s|si|šu|sies|šan-)  kopizdev-  lapid(a|ā)r-
    pidriķ(a|i|ī|u|o)-  cuspidors?  dirties  eblana  shiite  дроч(е|ё)н(а|е|у|ы|ой|ою)
"""
# These have both readings. So has an innocent word that is typed without its diacritics.
DOUBTFUL = "suka  suds  hui  huli  хул(е|и)  сук(е|у|ам|ами)"
# In Latvian a "suka" is a brush, and here no company makes it anything else.
INNOCENT_PHRASES = ("zobu suka", "matu suka", "drēbju suka", "apavu suka", "who're")

# The words next to one that a stem fits can settle it either way. Each entry is a regular
# expression for a few words of one sentence, without diacritics, with that word in angle brackets.
RUDE_COMPANY = (
    "<(at|no)pis(ies|ties)> (tu |tac |tacu |reiz |vienreiz )?(no (manis|mums|vina|vinas)|nost)",
    "(ej|ejiet|ejat|lai iet) (tu |jus |tac |tacu )?<pis(ies|ties|t)>",
    "<(at)?pisies> (tu|prom|ara|suka)",
    "(na|po|ni|idi v) <hui>",
    "<hui> (tebe|vam|tev|s nim|s toboi|znaet|znajet|tam|vinu zin)",
    "(tu|ty|ti|vot|ah|ak|tupa|tupaja|tupaya) <suka>",
    "<suka> (tada|takaja|takaya|ty|ti)",
    "<хул[еи]> (ты|вы|он|она|они|тебе|вам|так|тут|там|надо|делать|толку|ждем|не)",
    "<huli> (ty|ti|tu|vy|vi|tak|tut|tam|nado)",
)
_LATVIAN_WORD = (
    "(ir|nav|bija|bus|jau|ari|bet|vel|tikai|var|nevar|vajag|kaut|kas|kur|kapec|tas|viss|visi|neko"
    "|nekas|es|tu|mes|jus|tev|mums|jums|labi|labak|slikti|gan|nac|sed\\w*|spel\\w+|galds?)"
)
INNOCENT_COMPANY = (
    # After these it is a knot in wood, in the genitive.
    "(без|ни|от|до|из|из за|у|с|около|возле|вокруг|два|три|четыре) <сучка>",
    "(bez|ni) <suchka>",
    # "Do not revile", and "you comb".
    "не <хули>",
    "<suka> (matus|zobus|galvu|suni|kaki|zirgu)",
    # "Šite" and "šits", typed without the caron.
    f"{_LATVIAN_WORD} <shit[es]>",
    f"<shit[es]> {_LATVIAN_WORD}",
)
