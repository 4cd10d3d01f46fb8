import base64
import smtplib

from django.core.mail.backends.smtp import EmailBackend

AUTHENTICATED = 235


class Utf8LoginEmailBackend(EmailBackend):
    """smtplib logs in only with ASCII, though SMTP's PLAIN takes UTF-8."""

    def open(self) -> bool | None:
        username, password = self.username, self.password
        if f"{username}{password}".isascii():
            return super().open()
        # Without a password, Django connects and does not log in.
        self.password = ""
        try:
            is_new = super().open()
        finally:
            self.password = password
        if is_new and self.connection:
            self.connection.ehlo_or_helo_if_needed()
            secret = base64.b64encode(f"\0{username}\0{password}".encode()).decode()
            code, reply = self.connection.docmd("AUTH", f"PLAIN {secret}")
            if code != AUTHENTICATED:
                self.close()
                raise smtplib.SMTPAuthenticationError(code, reply)
        return is_new
