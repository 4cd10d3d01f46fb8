import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ratings.formula import UNIT, judge, rating_changes

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
ratings = st.tuples(*[st.integers(1250 * UNIT, 1750 * UNIT)] * 3)
points = st.tuples(st.integers(-60, 60), st.integers(-60, 60)).map(lambda two: (*two, -sum(two)))
deals = st.integers(1, 300)


@pytest.mark.parametrize(
    ("before", "scored", "count", "changes"),
    [
        ((1500, 1500, 1500), (14, -4, -10), 12, (7.0, -2.0, -5.0)),
        ((1400, 1550, 1600), (14, -4, -10), 12, (9.1, -2.6, -6.5)),
        ((1700, 1500, 1450), (14, -4, -10), 12, (4.3, -1.1, -3.2)),
        ((1750, 1400, 1300), (10, -2, -8), 20, (0.5, 0.406, -0.906)),
        ((1800, 1500, 1300), (-12, 6, 6), 1, (-6.4, 3.05, 3.35)),
        ((1800, 1500, 1299), (-12, 6, 6), 1, None),
        ((1800.001, 1500, 1300), (-12, 6, 6), 1, None),
        ((1700, 1500, 1300), (0, 0, 0), 9, (0, 0, 0)),
        ((1400, 1550, 1600, 1500), (18, -2, -10, -6), 12, (10.8, -1.6, -6.4, -2.8)),
        ((1500, 1500, 1299, 1800), (18, -2, -10, -6), 12, None),
    ],
)
def test_the_worked_examples(before, scored, count, changes):
    assert rating_changes(before, scored, count) == changes


@pytest.mark.parametrize(
    ("scored", "count", "cause"),
    [((1, 1, 1), 1, "sum to zero"), ((1, -1), 1, "three"), ((2, -1, -1), -1, "deals")],
)
def test_an_impossible_session_is_refused(scored, count, cause):
    with pytest.raises(ValueError, match=cause):
        rating_changes((1500, 1500, 1500), scored, count)


@seeded
@given(ratings, points, deals, st.none() | st.tuples(st.integers(1250, 1750), st.integers(-60, 60)))
def test_changes_sum_to_zero_every_winner_gains_and_the_reason_is_true(
    before, scored, count, fourth
):
    if fourth:
        before = (*before, fourth[0] * UNIT)
        scored = (scored[0] - fourth[1], *scored[1:], fourth[1])
    verdict = judge(before, scored, count)
    assert sum(verdict.changes) == 0
    for own, expected, change in zip(scored, verdict.expected, verdict.changes, strict=True):
        assert change == pytest.approx((own * UNIT - expected) / 2, abs=len(before) - 1)
        if own == max(scored) > 0:
            assert change >= 50


@seeded
@given(ratings, points, deals, st.integers(1250 * UNIT, 1750 * UNIT))
def test_a_lower_rated_sole_winner_gains_at_least_as_much(before, scored, count, other):
    scored = sorted(scored, reverse=True)
    assume(scored[0] > scored[1])
    low, high = (judge((own, *before[1:]), scored, count) for own in sorted((before[0], other)))
    assert low.changes[0] >= high.changes[0]


@seeded
@given(st.integers(500, 2500), st.integers(0, 500), st.permutations(range(3)), points, deals)
def test_a_gap_of_500_is_rated_and_501_is_not(lowest, middle, order, scored, count):
    for gap in (500, 501):
        before = [(lowest, lowest + middle, lowest + gap)[place] for place in order]
        assert (rating_changes(before, scored, count) is None) == (gap == 501)
