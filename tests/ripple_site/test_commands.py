"""What an operator types and sets, and what they are told."""

import socket
from unittest.mock import Mock

import psutil
import pytest

from ripple_site.management.commands import serve
from tests.servers import Server, Visitor

PRODUCTION = {"RIPPLE_HTTPS": "on", "RIPPLE_ALLOWED_HOSTS": "ripple.example"}


def test_a_port_in_use_and_a_folder_that_cannot_be_made_get_one_line(tmp_path):
    server = Server(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        busy = server.run("serve", "--port", str(server.port))
    (tmp_path / "file").touch()
    server.environment["RIPPLE_DATA_DIR"] = str(tmp_path / "file" / "data")
    blocked = server.run("serve", "--port", str(server.port))
    for result, cause in (busy, "is in use"), (blocked, "Can't write to"):
        assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (1, 1, True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RIPPLE_DEBUG", "maybe"),
        ("RIPPLE_WORKERS", "0"),
        ("RIPPLE_SECRET_KEY", "short"),
        ("RIPPLE_ALLOWED_HOSTS", "https://ripple.example"),
        ("RIPPLE_HTTPS", "on"),
        ("DATABASE_URL", "mysql://user:hunter2@host/name"),
    ],
)
def test_a_malformed_setting_is_refused_by_name(tmp_path, name, value):
    result = Server(tmp_path, **{name: value}).run("check")
    assert (result.returncode, result.stderr.count("\n"), name in result.stderr) == (1, 1, True)
    assert "hunter2" not in result.stderr


def test_the_production_setting_is_clean_and_the_secret_key_is_kept(tmp_path):
    server = Server(tmp_path, **PRODUCTION)
    assert server.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0
    key = (tmp_path / "secret_key").read_text()
    assert (
        server.run(
            "shell",
            "-v0",
            "-c",
            "from django.conf import settings; print(settings.SECRET_KEY, settings.DEBUG)",
        ).stdout
        == f"{key} False\n"
    )


def test_pruning_in_the_wrong_folder_says_so(tmp_path):
    result = Server(tmp_path).run("prune")
    assert (result.returncode, "Check RIPPLE_DATA_DIR" in result.stderr) == (1, True)


def test_https_is_demanded_for_this_host_name_alone(tmp_path):
    with Server(tmp_path, **PRODUCTION) as server:
        proxy = {"Host": "ripple.example", "X-Forwarded-Proto": "https"}
        assert (
            Visitor(server).request("GET", "/", **proxy)[2]["Strict-Transport-Security"] == "max-age=31536000"
        )


@pytest.mark.parametrize(
    ("host", "allowed", "told"),
    [
        ("0.0.0.0", ["*"], ["192.168.1.20"]),
        ("::", ["*"], ["[fd00::20]"]),
        ("0.0.0.0", ["ripple.example"], ["0.0.0.0"]),
        ("127.0.0.1", ["*"], ["127.0.0.1"]),
    ],
)
def test_a_server_on_every_interface_names_those_that_a_phone_can_reach(
    monkeypatch, settings, host, allowed, told
):
    def interface(*addresses):
        return [
            Mock(address=each, family=socket.AF_INET6 if ":" in each else socket.AF_INET)
            for each in addresses
        ]

    interfaces = {
        "lo": interface("127.0.0.1", "::1"),
        "unplugged": interface("172.17.0.1"),
        "wifi": interface("169.254.0.9", "192.168.1.20", "fe80::1%wifi", "fd00::20"),
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: interfaces)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: Mock(isup=name != "unplugged") for name in interfaces}
    )
    settings.ALLOWED_HOSTS = allowed
    assert serve.addresses_of(host, 80) == [f"http://{name}:80/" for name in told]


@pytest.mark.thorough
def test_a_new_folder_with_an_empty_key_file_takes_an_admin_and_names_what_else_it_lacks(tmp_path):
    server = Server(tmp_path, DJANGO_SUPERUSER_PASSWORD="long enough to pass")
    (tmp_path / "secret_key").touch()
    for command in ["backup", "copy"], ["clearsessions"]:
        early = server.run(*command)
        assert (early.returncode, early.stderr.count("\n")) == (1, 1), early.stderr
    made = server.run("createsuperuser", "--no-input", "--username=a", "--email=a@ripple.example")
    assert (made.returncode, made.stderr, len((tmp_path / "secret_key").read_text()) >= 50) == (0, "", True)


def test_walls_are_drawn_in_an_encoding_that_has_no_box_characters(tmp_path):
    server = Server(tmp_path, PYTHONIOENCODING="cp1252")
    drawn = server.run("solve", "ripple/5/5/hr947emvg2j5g2g1n5j2", encoding="cp1252").stdout
    assert ("?" in drawn.partition("https:")[0], "+---" in drawn, drawn.count("|") > 10) == (
        False,
        True,
        True,
    )
