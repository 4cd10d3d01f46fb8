from games import tables
from ratings.ledger import annulment
from ratings.models import RoleRecord
from tests.ratings.steps import played, ratings_of, recalculate, set_ratings
from tests.support.cards import case
from tests.support.tables import click, logged_in, play_case, seated

SESSION = "the dealer pays and is paid as a defender"


def test_four_are_settled_by_the_formula(four):
    set_ratings(four, 1400, 1550, 1600, 1500)
    played(four, (18, -2, -10, -6), 12)
    assert ratings_of(four) == [1410.8, 1548.4, 1593.6, 1497.2]


def test_a_gap_between_any_two_makes_the_table_unrated(four):
    set_ratings(four, 1500, 1299, 1500, 1800)
    assert tables.load(seated(four, seats=4).pk).ratings.unrated == "gap"


def test_a_loss_to_two_winners_is_refunded_by_the_cheats_share(four):
    played(four, (24, 8, -12, -20))
    annulment.annul(four[0].pk, refund=True)
    # The cheat's 12 go back, and the other winner's 4 stay lost.
    assert ratings_of(four) == [1500, 1504, 1498.5, 1497.5]
    assert "No differences" in recalculate("--check")


def test_a_profiles_roles_add_up_with_the_deals_sat_out(four):
    click(play_case(four, SESSION), four[0], "leave")
    deals = case(SESSION)["result"]["deals"]
    for seat, user in enumerate(four):
        roles = {record.role: record for record in RoleRecord.objects.filter(user=user)}
        sat_out = [deal["scores"][seat] for n, deal in enumerate(deals) if (n - 1) % 4 == seat]
        assert (roles["dealer"].deals, roles["dealer"].points) == (len(sat_out), sum(sat_out))
        assert sum(r.points for r in roles.values()) == case(SESSION)["result"]["totals"][seat]
    assert "Dalītājs" in logged_in(four[0]).get("/players/Anna/").text
    assert "No differences" in recalculate("--check")
