import pytest
from django.forms import model_to_dict
from django.utils import timezone

from games.models import ChatLine, DealRecord
from realtime.database.inserting import insert
from tests.support.tables import pinned_deal, seated

pytestmark = pytest.mark.django_db


def test_an_inserted_row_is_what_the_orm_would_store(users, django_assert_num_queries):
    table = seated(users)
    values = {"table": table, "author": users[0], "at": timezone.now(), "typed": "100% 'ā'; %s"}
    saved = ChatLine.objects.create(**values)
    with django_assert_num_queries(1):
        row = insert(ChatLine(**values))
    assert row.pk == saved.pk + 1
    assert model_to_dict(ChatLine.objects.get(pk=row.pk)) == model_to_dict(saved) | {"id": row.pk}


def test_a_deal_is_stored_with_the_models_defaults(users):
    seated(users, pinned_deal("lielais ends with 30"))
    first = DealRecord.objects.get()
    values = {"session_id": first.session_id, "record": first.record}
    rows = DealRecord.objects.create(number=2, **values), insert(DealRecord(number=3, **values))
    saved, inserted = (DealRecord.objects.values().get(pk=row.pk) for row in rows)
    assert {name for name in saved if saved[name] != inserted[name]} == {"id", "number", "dealt_at"}
