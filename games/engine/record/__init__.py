"""The game record: one session as a JSON object. docs/record.md describes the formats."""
