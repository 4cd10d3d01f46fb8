"""Days as bar charts, in the whole numbers of an SVG's own units."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from office.models import Day

HEIGHT = 1000
# Of each day's place, of which its bar takes most.
STEP = 10
# So that a new site's first days are bars, and not blocks.
LEAST_PLACES = 14


@dataclass(frozen=True)
class Series:
    label: str
    values: Sequence[int]
    # For the whole period.
    summary: str


@dataclass(frozen=True)
class Bar:
    x: int
    y: int
    height: int
    layer: int
    date: date
    label: str
    value: int


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    dates: Sequence[date]
    # Stacked, from the bottom up.
    series: Sequence[Series]
    unit: str = ""

    @property
    def width(self) -> int:
        return max(len(self.dates), LEAST_PLACES) * STEP

    @property
    def is_full(self) -> bool:
        return len(self.dates) >= LEAST_PLACES

    @property
    def rows(self) -> list[tuple[date, list[int]]]:
        return [(day, [one.values[n] for one in self.series]) for n, day in enumerate(self.dates)]

    @property
    def top(self) -> int:
        return max((sum(values) for _day, values in self.rows), default=0) or 1

    @property
    def bars(self) -> list[Bar]:
        bars, top = [], self.top
        for place, (day, values) in enumerate(self.rows):
            y = HEIGHT
            for layer, (one, value) in enumerate(zip(self.series, values, strict=True)):
                if value:
                    y -= (height := value * HEIGHT // top)
                    bars.append(Bar(place * STEP + 1, y, height, layer, day, one.label, value))
        return bars


def charts(days: Sequence[Day]) -> list[Chart]:
    """Of one day or more, oldest first."""
    dates = [day.date for day in days]

    def column(name: str) -> list[int]:
        return [getattr(day, name) for day in days]

    def total(label: str, name: str) -> Series:
        return Series(label, column(name), str(sum(column(name))))

    def daily(label: str, name: str) -> Series:
        mean = round(sum(column(name)) / len(days))
        return Series(label, column(name), _("%(count)d a day") % {"count": mean})

    def share(part: str, whole: str) -> Series:
        parts, wholes = column(part), column(whole)
        summary = f"{_percent(sum(parts), sum(wholes))}% ({sum(parts)}/{sum(wholes)})"
        return Series(_("Came back"), list(map(_percent, parts, wholes)), summary)

    def latest(label: str, name: str, unit: str = "") -> Series:
        return Series(label, column(name), f"{column(name)[-1]}{unit} ({dates[-1]:%d.%m.})")

    return [
        Chart(
            _("New and returning players"),
            _("Members and guests who played a deal at a table. They are new on their first day."),
            dates,
            [daily(_("Returning"), "returning_players"), total(_("Newcomers"), "new_players")],
        ),
        Chart(
            _("Deals played"),
            _("With people means that at least two sat at the table."),
            dates,
            [
                total(_("With people"), "deals_with_people"),
                total(_("With the computer"), "deals_with_computer"),
            ],
        ),
        Chart(
            _("Back after a day"),
            _("Of those who were new the day before, the share who played."),
            dates,
            [share("back_after_a_day", "new_a_day_ago")],
            "%",
        ),
        Chart(
            _("Back after a week"),
            _("Of those who were new seven days before, the share who played."),
            dates,
            [share("back_after_a_week", "new_a_week_ago")],
            "%",
        ),
        Chart(
            _("Waiting for company"),
            _("At a public table, also while playing with the computer there."),
            dates,
            [total(_("Found company"), "found_company"), total(_("Gave up"), "gave_up")],
        ),
        Chart(
            _("Length of the wait"),
            _("Half of those who found company waited less than this."),
            dates,
            [latest(_("Median"), "median_wait", " s")],
            " s",
        ),
        Chart(
            _("Tournaments"),
            _("Those in which a round began."),
            dates,
            [
                total(_("Online"), "online_tournaments"),
                total(_("At real tables"), "real_tournaments"),
            ],
        ),
        Chart(
            _("Open cases"),
            _("At the end of the day, with appeals."),
            dates,
            [latest(_("Open cases"), "open_cases")],
        ),
    ]


def _percent(part: int, whole: int) -> int:
    return round(100 * part / whole) if whole else 0
