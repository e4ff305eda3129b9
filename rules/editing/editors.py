"""Editors: staff who may change content and nothing else, and who sign in by link."""

from datetime import timedelta

from django.contrib.auth import get_permission_codename
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group, Permission
from django.urls import reverse

from play.models import User
from play.people.sign_in_links import SignInLink
from play.words import _
from rules.models import Faq, Notice, Page, Picture, Product

LINK = SignInLink(
    scope="editor",
    lasts=timedelta(days=3),
    for_staff=True,
    title=_("Sign in to edit Tens Table"),
    if_spent=_("An editor’s link works once, within three days. Ask whoever runs the site for a new one."),
    destination=lambda request: reverse("admin:index"),
    session_lasts=timedelta(days=30),
)


def appoint(name: str) -> User:
    group, _ = Group.objects.get_or_create(name="Editors")
    codenames = [
        get_permission_codename(action, model._meta)
        for model in (Page, Faq, Notice, Product, Picture)
        for action in ("view", "add", "change", "delete")
    ]
    group.permissions.set(Permission.objects.filter(content_type__app_label="rules", codename__in=codenames))
    user = User.objects.filter(username__iexact=name).first()
    if user is None:
        user = User.objects.create(username=name, is_staff=True, password=make_password(None))
    elif user.is_superuser or not user.is_staff or not user.is_active:
        raise ValueError(f"“{name}” is taken by someone who is not an active editor. Choose another name.")
    user.groups.add(group)
    return user
