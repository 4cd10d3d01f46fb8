from tests.clubs.conftest import club, desk, owner, season  # noqa: F401
from tests.tournaments.conftest import traveller  # noqa: F401
