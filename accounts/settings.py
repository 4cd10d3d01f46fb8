"""How people sign up and log in. The site's settings include these."""

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.NickBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby:index"
LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
# From the last visit: see accounts.middleware.
SESSION_COOKIE_AGE = 90 * 24 * 3600

PASSWORD_MIN_LENGTH = 8
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": PASSWORD_MIN_LENGTH},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "add_email": "accounts.forms.AddEmailForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "login": "accounts.forms.LoginForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "signup": "accounts.forms.SignupForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
# Not a code by letter, as the site may send none.
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Zole: "
# Several accounts may name one address, and whichever confirms it has it. So a mistyped address
# never blocks its owner.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False

# A club or a school may share one address, so the limits by address are wide. The limit by
# nick is what stops password guessing.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/10m/ip",
    "login": "120/m/ip",
    "login_failed": "60/5m/ip,10/5m/key",
}

MFA_ADAPTER = "accounts.second_factor.Adapter"
MFA_FORMS = {
    "activate_totp": "accounts.second_factor_forms.ActivateForm",
    "authenticate": "accounts.second_factor_forms.LoginForm",
    "reauthenticate": "accounts.second_factor_forms.ConfirmForm",
}
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_ISSUER = "Zole"
# The codes before and after count too, for slow fingers and a phone's loose clock.
MFA_TOTP_TOLERANCE = 1
# An address is optional, and an unconfirmed one blocks nobody.
MFA_ALLOW_UNVERIFIED_EMAIL = True
