"""Counts the word filter's false alarms over whole dictionaries, with every word's every form.

apt-get install hunspell-lv hunspell-ru hunspell-en-us
python -m benchmarks.word_filter [--folder /usr/share/hunspell] [DICTIONARY ...]
"""

import argparse
import re
from pathlib import Path

from benchmarks.hunspell import word_forms
from moderation.language import is_abusive

# The dictionaries' own swear words and slurs, by how they begin. Model-labelled.
RIGHTLY_FLAGGED = {
    "lv_LV": r"bastard|dirs(a|ā|u)|kuc(e|ē|i$)|mauk|pederast|pimp|sūd",
    "ru_RU": r"бляд|говн|дроч(?![её]н)|жоп|педераст|сук(а|и|ин|ины|ой)$|сучка|шалав|шлюх",
    "en_US": (
        r"asshole|bastard|(sonsof)?bitch|(bull|horse)?shit|cocksuck|cunt|dickhead|faggot"
        r"|(mother)?fuck|jackass|nigg(a|er)|pederast|puss|slut|twat|wank|whore"
    ),
}
WITHOUT_DIACRITICS = str.maketrans("āčēģīķļņšūžё", "acegiklnsuzе")


def measure(dictionary: Path) -> bool:
    forms = {form.lower() for form in word_forms(dictionary)}
    swear_words = set(filter(re.compile(RIGHTLY_FLAGGED[dictionary.stem]).match, forms))
    ordinary = forms - swear_words
    hasty = {form.translate(WITHOUT_DIACRITICS) for form in ordinary} - forms
    rightly = sorted(filter(is_abusive, swear_words))
    print(f"{dictionary.stem}: {len(forms):,} forms, {len(rightly)} rightly flagged:", *rightly)
    alarms = []
    for name, words in (("as spelt", ordinary), ("without diacritics", hasty)):
        alarms += (found := sorted(filter(is_abusive, words)))
        print(f"  false alarms {name}: {len(found)} of {len(words):,}", *found, flush=True)
    return not alarms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("/usr/share/hunspell"))
    parser.add_argument("names", nargs="*", metavar="DICTIONARY", default=list(RIGHTLY_FLAGGED))
    options = parser.parse_args()
    paths = [options.folder / f"{name}.dic" for name in options.names]
    for path in paths:
        if path.stem not in RIGHTLY_FLAGGED or not path.exists():
            parser.error(f"{path} is not an installed one of {', '.join(RIGHTLY_FLAGGED)}")
    if not all([measure(path) for path in paths]):  # noqa: C419
        raise SystemExit("Add the ordinary words to INNOCENT, and the others to RIGHTLY_FLAGGED.")


if __name__ == "__main__":
    main()
