import re
import unicodedata
from pathlib import Path

import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderation.language import is_abusive, mask

ABUSIVE = """
    dirsā dirsa DIRSĀ iedirst dirsējs dirsh pederasts педераст sapists pimpis pimpi mauka maukas
    kuce sūds sūdi sūdīgs sudigs pediņš bļaģ bļe pizģets pizda pidars nahuj nahui pohuj huj hujņa
    blyat bljad cyka zajebal jobans ebal dolbojob mudak gandon хуй нахуй похуй охуел хуёво пизда
    пиздец распиздяй блядь бля сука СУКИ ебать заебал ёбаный уёбок долбоёб мудак пидор гандон шлюха
    fuck FUCKING motherfucker shit bullshit bitch cunt asshole whore wanker
    fuuuuuck shiiiit piiiimpis сууууука бляяяяя diiirsaaa f*ck f**k sh!t sh1t b1tch $hit a$$hole
    p1mp1s m@uka х*й п*здец xуй cукa пи3да 6лядь f.u.c.k c-y-k-a fu.ck pi_zda *shit* ｆｕｃｋ
    xXfuckXx BigShit99 Pimpis_77 mauka123 LielaMauka LielaisP1mpis sh1t77 Сука2000 mr.pidars
    sūūūdi bļaaaa sūdāāā sūdus sūdiņš sūdīgākais dirsai dirsiens pimpītis kucēm pediņiem pediķis
    bļed bļeģ pizģuks pidrs pidriks hujs hujam dahuja ahujeķ jobtvaimaķ ejdirst ejnahuj idinahuj
    sukabljad cykablyat suchara huesos shluha ujobok ebatj zae6al сучонок пёзды блеать педик
    шалава мудло говённый мозгоеб идинахуй сукаблять ёбтвоюмать
    f@ck fcuk fuq shite shitface batshit biatch slutty wanking pussies jackass
""".split()  # noqa: SIM905
INNOCENT = """
    kārts kārtis karts kārava kreicis pīķis ercs dūzis pule zole stiķis bezstiķis jaņi ass acis
    sūdzība
    sūdzēties sudrabs sudraba kucēns kucēni maukt nomaukt mauc pistole pistācijas episks pīlādži pīs
    pipari pīpe diriģents dirižablis jeb jebkurš jebkad jebšu sukas sukāt sukā cukurs šitas shitas
    shito šitā fakts faktiski e-banka ebanka ebrejs pēdējā pēdiņas mudināt mudīgi blakus blāķis
    bļoda
    bļaut piesist apsist papīrs Pisa Piza hokejs Ahmeds Nahuel Huygens Hugo problēma proba Zaiga
    Dirks Pēteris Kucins Sudmalis Sukuts Piskunovs Mauriņš Jebediah Shitake suda sudi blagodarju
    хлеб тебе себе небо учёба требовать колебаться оскорблять употреблять рубля корабля сабля бляха
    страхуй психуй застрахуем худой художник хулиган Хуан сукно барсука сучок мудрый мудрец команда
    мандарин педикюр скипидар Глеб ребёнок дебет погреб лебедь поесть уехал говорить хутор ездить
    Scunthorpe class assassin bass cocktail Dickens shiitake shift sheet ship county count Niger
    snigger blade bladder whoever slot twitch pitch fake fork folk duck luck Fukuoka piston Sussex
    2*3 a*b *** f*** 100% #1 Q♣ Anna1990 Jānis_55 x-y-z McDonald
    pēdiņām pēdiņi pēdiņš pīsies sapīs iepīsi viebu viebis sudiņa who're Shiite педиатр шалаш
    cūka cūkā CŪKA cūūūka *cūka* Meža_cūka MežaCūka99 pīšana sapīšanās kopizdevums lapidārs kroplis
    viebāt sāpīšu Pidriķis lapidary cuspidor dirties blag дрочёна pederastija
""".split()  # noqa: SIM905
# Each is also an ordinary word, as it stands or with its diacritics.
DOUBTFUL = "suka cuka cuuka pisies atpisies pisu pishu pisana pedinu suds хуле сукам".split()  # noqa: SIM905


def test_swearing_is_found():
    assert [word for word in ABUSIVE if not is_abusive(f"nu {word}, ko?")] == []


def test_innocent_words_and_names_are_left_alone():
    assert [word for word in INNOCENT if is_abusive(word)] == []
    assert not is_abusive("Kur ir mana zobu suka? Viņš uzlika kungu, es ar kalpu.")


@pytest.mark.parametrize("word", DOUBTFUL)
def test_a_word_with_an_innocent_reading_counts_only_beside_sure_swearing(word):
    assert not is_abusive(f"Kurš šodien būs {word}? {word}!")
    assert mask(f"{word} bļaģ") == f"{'*' * len(word)} ****"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("atpisies no manis", "******** no manis"),
        ("Atpisies taču nost!", "******** taču nost!"),
        ("idi na hui", "idi na ***"),
        ("hui znaet", "*** znaet"),
        ("ej pisies, suka", "ej ******, ****"),
        ("TU SUUUUKA", "TU *******"),
        ("хули ты тянешь", "**** ты тянешь"),
        ("ну ты и сучка", "ну ты и *****"),
        ("this is shite", "this is *****"),
        ("shite ir labi, bļaģ", "shite ir labi, ****"),
    ],
)
def test_the_neighbours_make_a_word_rude(typed, shown):
    assert mask(typed) == shown


@pytest.mark.parametrize(
    "typed",
    [
        "без сучка без задоринки",
        "Ни сучка, ни задоринки!",
        "bez suchka bez zadorinki",
        "shite ir labi",
        "kas shite notiek?",
        "не хули ты его",
        "tu suka matus",
        "Kur esi tu? Suka ir uz galda",
        "mati pisies",
        "Lin Hui",
    ],
)
def test_the_neighbours_make_a_word_innocent(typed):
    assert mask(typed) == typed


def test_a_correctly_spelt_word_is_left_alone_even_beside_swearing():
    assert mask("cūka, bļaģ") == "cūka, ****"


def test_nothing_that_the_site_says_is_abusive():
    catalogs = Path(__file__).parents[2].glob("locale/*/LC_MESSAGES/django.po")
    entries = [entry for path in catalogs for entry in polib.pofile(path)]
    texts = [text for e in entries for text in (e.msgid, e.msgstr, *e.msgstr_plural.values())]
    assert len(texts) > 1000
    assert [text for text in texts if is_abusive(text)] == []


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Ej dirst, Jāni!", "Ej *****, Jāni!"),
        ("labi,cyka,labi", "labi,****,labi"),
        ("you f u c k, go", "you *******, go"),
        ("иди на х у й", "иди на *****"),
        ("fu\u200dck", "*****"),
        (unicodedata.normalize("NFD", "sūds"), "*****"),
    ],
)
def test_only_the_word_is_masked(typed, shown):
    assert mask(typed) == shown


@pytest.mark.slow
@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*ABUSIVE, *INNOCENT, " ", "."]) | st.text(max_size=3)))
def test_masking_changes_signs_only_into_stars(pieces):
    text = "".join(pieces)
    assert all(new in (old, "*") for old, new in zip(text, mask(text), strict=True))


@pytest.mark.django_db
def test_an_abusive_nick_is_refused(client):
    form = {"username": "LielaisP1mpis", "password1": "kreiča dāma", "password2": "kreiča dāma"}
    assert re.search("pieklājīg", client.post("/accounts/signup/", form).text)
