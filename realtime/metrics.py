"""What each server process measures about itself. docs/operating.md explains the figures."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5)

SOCKETS = Gauge("zole_sockets", "Open sockets in this process")
TABLES = Gauge("zole_tables", "Open tables on the whole site", ["stage"])
TABLES_SET_ASIDE = Gauge("zole_tables_set_aside", "Tables lately closed as unreadable")
UP = Gauge("zole_service_up", "Whether this process reaches a service", ["service"])
OUTAGES = Counter("zole_outages", "Outages after which this process restarted clocks")
RELAYED = Counter("zole_relayed", "Broadcasts that other processes have sent to this one")
MOVE_SECONDS = Histogram(
    "zole_move_seconds", "From reading a click until it is stored", buckets=_SECONDS
)
CLOCK_LATENESS = Histogram(
    "zole_clock_lateness_seconds", "From a deadline until the clock takes it up", buckets=_SECONDS
)
