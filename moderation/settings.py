"""What moderation adds to the site's settings."""

# Masks swearing in chat and refuses it in nicks: text in, text out.
WORD_FILTER = "moderation.language.mask"

MODERATION_MIDDLEWARE = ["moderation.middleware.TraceMiddleware"]
