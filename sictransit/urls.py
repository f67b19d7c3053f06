from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from campaign.services import database_health
from campaign.views.campaign_files import export_campaign
from campaign.views.trash import empty_trash
from sictransit import errors, manual


def healthz(request: HttpRequest) -> HttpResponse:
    if trouble := database_health.trouble():
        return HttpResponse(f"{trouble}\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("manual/", manual.index, name="manual"),
    path("manual/images/<str:name>", manual.image, name="manual_image"),
    path("manual/<slug:name>/", manual.page, name="manual_page"),
    path("admin/", admin.site.urls),
    path("campaigns/<int:campaign_id>/file/", export_campaign, {"compact": True}, name="campaign_file"),
    path("trash/empty/", empty_trash, name="empty_trash"),
    path("", include("campaign.urls")),
    path("", include("combat.urls")),
    path("", include("combat.by_post.urls")),
    path("", include("combat.workshop.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
