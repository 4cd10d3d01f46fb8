"""The site's figures, as the database has them."""

from django.db.models import Count

from games.flow.state import Stage
from games.models import Table

OPEN_STAGES = (Stage.WAITING, Stage.DEAL, Stage.RESULT)


def tables_by_stage() -> dict[str, int]:
    rows = Table.objects.filter(stage__in=OPEN_STAGES).values_list("stage").annotate(Count("pk"))
    return {stage.value: 0 for stage in OPEN_STAGES} | dict(rows)
