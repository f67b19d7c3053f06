"""Signing in and out, and a Storyteller's own account."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UserCreationForm,
)
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.services import throttle
from campaign.services.access import onward
from campaign.services.accounts import on_a_laptop, open_invitations, recheck_streams

View = Callable[..., HttpResponse]


def hosted_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if on_a_laptop():
            raise Http404
        return view(request, **kwargs)

    return guarded


def sign_in_as(request: HttpRequest, user: User) -> None:
    """Signing in afresh changes the CSRF token, after which no open tab could save."""
    if request.user == user:
        request.session.modified = True
    else:
        login(request, user)


def storyteller(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Http404
    return request.user


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match."
    }
    throttled = False

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data.get("username")
        if not typed or not self.cleaned_data.get("password") or self.request is None:
            return self.cleaned_data
        if not throttle.may_try(self.request, typed):
            self.throttled = True
            raise forms.ValidationError(throttle.refusal())
        # Phones capitalize the first letter, and no two accounts differ by case alone.
        if known := User.objects.filter(username__iexact=typed).first():
            self.cleaned_data["username"] = known.username
        cleaned = super().clean()
        throttle.forgive(self.request, typed)
        return cleaned


class SignUpForm(UserCreationForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Letters, digits and @ . + - _, with no spaces."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].help_text = ""

    def create(self) -> User | None:
        """The new account, or None with the cause among the errors."""
        if not self.is_valid():
            return None
        try:
            with transaction.atomic():
                return self.save()
        except IntegrityError:
            self.add_error("username", "Someone has just taken that name.")
            return None


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    if on_a_laptop():
        return redirect("home") if request.user.is_authenticated else render(request, "campaign/laptop.html")
    form = SignInForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        sign_in_as(request, form.get_user())
        return redirect(onward(request) or "home")
    context = {"form": form, "signup": settings.SIGNUP}
    return render(request, "campaign/sign_in.html", context, status=429 if form.throttled else 200)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    logout(request)
    if user_id is not None:
        recheck_streams(user_id)
    return redirect("sign_in")


@hosted_only
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.SIGNUP:
        raise Http404
    form = SignUpForm(request.POST if request.method == "POST" else None)
    # Every new account counts against its address, so a script cannot make them by the thousand.
    if form.is_valid() and not throttle.may_try(request, form.cleaned_data["username"]):
        form.add_error(None, throttle.refusal())
        return render(request, "campaign/sign_up.html", {"form": form}, status=429)
    if user := form.create():
        login(request, user)
        return redirect("home")
    return render(request, "campaign/sign_up.html", {"form": form})


@hosted_only
@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = storyteller(request)
    form, status = PasswordChangeForm(user), 200
    if request.method == "POST" and not throttle.may_try(request, user.username):
        messages.error(request, throttle.refusal())
        status = 429
    elif request.method == "POST":
        form = PasswordChangeForm(user, request.POST)
        if not form.has_error("old_password"):
            throttle.forgive(request, user.username)
        if form.is_valid():
            form.save()
            update_session_auth_hash(request, user)
            recheck_streams(user.pk)
            messages.success(request, "Your password is changed, and your other devices are signed out.")
            return redirect("account")
    form.fields["old_password"].widget.attrs.pop("autofocus")
    _explain_passwords(form)
    invitations = open_invitations().filter(sender=user, campaign=None)
    return render(request, "campaign/account.html", {"form": form, "invitations": invitations}, status=status)


@hosted_only
@never_cache
@transaction.atomic
def reset_password(request: HttpRequest, user_id: int, key: str) -> HttpResponse:
    """The key is made from the old password's hash, so it works once. The lock holds that for two at once."""
    user = User.objects.select_for_update(no_key=True).filter(pk=user_id, is_active=True).first()
    if user is None or not default_token_generator.check_token(user, key):
        return render(request, "campaign/reset_password.html", status=404)
    form = SetPasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        throttle.lift(user.username)
        login(request, user)
        messages.success(request, "Your password is changed, and your other devices are signed out.")
        return redirect("home")
    _explain_passwords(form)
    return render(request, "campaign/reset_password.html", {"form": form, "account": user})


def _explain_passwords(form: forms.BaseForm) -> None:
    form.fields["new_password1"].help_text = "At least 8 characters, and not a common one."
    form.fields["new_password2"].help_text = ""
