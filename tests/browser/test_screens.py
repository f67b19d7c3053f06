"""The browser fixtures' own checks must be able to fail."""

import pytest

from tests.factories import UserFactory


def test_a_signed_in_page_has_the_users_session_on_the_real_server(server, laptop, sign_in):
    sign_in(laptop, UserFactory(is_staff=True, is_superuser=True))
    answer = laptop.request.get("/admin/", max_redirects=0)
    assert "login" not in answer.headers.get("location", "")
    assert answer.status in (200, 302)


@pytest.mark.parametrize("script", ["console.error('woe')", "throw new Error('woe')"])
def test_an_error_on_a_phone_fails_the_test_unless_it_is_expected(screens, phone, script):
    page = phone()
    page.set_content(f"<script>{script}</script>")
    page.evaluate("1")
    with pytest.raises(AssertionError, match="woe"):
        screens.check()
    screens.allow("woe")


def test_axe_finds_a_button_with_no_name(laptop, assert_accessible):
    laptop.set_content("<html lang=en><title>Rome</title><button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(laptop)
