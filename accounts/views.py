from typing import Any

from allauth.account import views
from django.core.exceptions import ValidationError
from django.forms import Form


class SignupView(views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        """Of two who send one nick together, the second gets the form back."""
        try:
            return super().form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
