import pytest
from django.utils import translation

from games.glossary import GLOSSARY, words_in


@pytest.mark.parametrize("language", ["lv", "ru", "en"])
def test_each_words_name_is_one_of_its_own_forms(language):
    with translation.override(language):
        assert [words_in(str(entry.name)) for entry in GLOSSARY.values()] == [[w] for w in GLOSSARY]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("lv", "Mazajā zolē mazajiem nav trumpju.", "maza_zole mazie trump"),
        ("lv", "Bezstiķī: 0 stiķu, 2 puļu; jaņos", "bezstikis trick pule jani"),
        ("lv", "Lielākais pulkstenis pie galda ir Acisa", ""),
        ("ru", "В малой золе у малых нет козырей", "maza_zole mazie trump"),
        ("ru", "Без взяток: 5 взяток, больше очков", "bezstikis trick card_points"),
    ],
)
def test_a_word_is_found_in_any_form_but_not_inside_another(language, text, words):
    with translation.override(language):
        assert words_in(text) == words.split()
