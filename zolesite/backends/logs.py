import logging


class NoTracebackForVisitorsFaults(logging.Filter):
    """A wrong Host header or a refused request is worth one line."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", 500) < 500:
            record.exc_info = None
        return True
