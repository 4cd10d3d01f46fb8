import pytest
from django.urls import reverse

from accounts.language_cookie import chosen_language


@pytest.mark.parametrize(("cookie", "language"), [("ru", "ru"), ("de", "lv"), ("../x", "lv")])
def test_only_a_language_of_the_site_can_be_chosen(settings, cookie, language):
    assert chosen_language({settings.LANGUAGE_COOKIE_NAME: cookie}) == language


@pytest.mark.django_db
def test_an_english_browser_gets_latvian_until_its_owner_chooses(client):
    english = {"accept-language": "en-US,en"}
    assert "Spēlēt uzreiz" in client.get("/", headers=english).text
    client.post(reverse("set_language"), {"language": "ru"})
    response = client.get("/", headers=english)
    assert "Играть сразу" in response.text
    assert response["Content-Language"] == "ru"
