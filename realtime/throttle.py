"""A token bucket for one account's messages."""

from dataclasses import dataclass

BURST = 40
PER_SECOND = 20
# A client that goes on this far past its allowance is not a browser.
FLOOD = 200


@dataclass
class Throttle:
    tokens: float = BURST
    checked_at: float = 0.0
    refused_in_a_row: int = 0

    def allows(self, now: float) -> bool:
        self.tokens = min(BURST, self.tokens + (now - self.checked_at) * PER_SECOND)
        self.checked_at = now
        if self.tokens < 1:
            self.refused_in_a_row += 1
            return False
        if self.tokens > BURST / 2:
            self.refused_in_a_row = 0
        self.tokens -= 1
        return True

    @property
    def is_flooded(self) -> bool:
        return self.refused_in_a_row > FLOOD
