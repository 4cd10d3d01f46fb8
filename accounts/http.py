from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.models import User


def player(request: HttpRequest) -> User:
    """The logged-in user, for a view behind `login_required`."""
    if not request.user.is_authenticated:
        raise PermissionDenied
    return request.user
