"""Static files of the other release, while two run side by side during an upgrade."""

from contextlib import closing

from django.conf import settings
from django.core.exceptions import SuspiciousFileOperation
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe
from django.views.static import serve


@require_safe
def from_disk(request: HttpRequest, path: str) -> HttpResponseBase:
    """ServeStatic knows only the hashed names that its own manifest had at the start."""
    try:
        found = serve(request, path, document_root=str(settings.STATIC_ROOT))
    except (SuspiciousFileOperation, ValueError, OSError):
        raise Http404 from None
    if not isinstance(found, FileResponse) or found.file_to_stream is None:
        return found
    # Django warns of a file that is streamed from a thread, and these are small.
    with closing(found.file_to_stream) as file:
        return HttpResponse(file.read(), headers=found.headers)
