from accounts.nicks import MAX_LENGTH
from games.models import Session
from tests.support.tables import click, make_user, play_case

LINES_OF_EACH = """(names) => names.map((name) => {
    const text = document.createRange();
    text.selectNodeContents(name.querySelector("a"));
    return text.getClientRects().length;
})"""


def test_a_long_nick_stays_in_one_piece_on_a_phone(new_page):
    players = [make_user(f"{name}Kurzemnieksnoventspils"[:MAX_LENGTH]) for name in "ABC"]
    table = play_case(players, "maza zole conceded")
    for user in players:
        click(table, user, "leave")
    page = new_page(players[0], 390, 844)
    page.goto(f"/session/{Session.objects.get().pk}/")
    assert page.locator(".seat-name").evaluate_all(LINES_OF_EACH) == [1, 1, 1]
