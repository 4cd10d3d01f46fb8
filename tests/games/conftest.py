import pytest

from tests.support.tables import (
    moves_of,
    pinned_deal,
    seated,
)


@pytest.fixture
def deal_out(users, watch):
    def deal_out(name, **options):
        deal = pinned_deal(name)
        table = seated(users, deal, **options)
        return table, [watch(table, user) for user in users], moves_of(deal)

    return deal_out
