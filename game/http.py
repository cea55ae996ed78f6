"""What several views need of a request, or of a link."""

from ipaddress import ip_address

import segno
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.views.decorators.http import require_http_methods

require_page = require_http_methods(["GET", "HEAD", "POST"])


def small_number(text: str | None) -> int | None:
    """A square, a number or an index from a form or an address, or None if it is not one."""
    return int(text) if text and text.isdecimal() and len(text) <= 4 else None


def row_number(text: str | None) -> int:
    """The number of a row in a table, from a form, an address or a cookie, or 0 if it is not one."""
    return int(text) if text and text.isdecimal() and len(text) <= 18 else 0


def reaches_other_devices(request: HttpRequest) -> bool:
    """Whether a link to the address that was asked for could work on another device."""
    name, _ = split_domain_port(request.get_host())
    try:
        address = ip_address(name.strip("[]"))
    except ValueError:
        return name.rpartition(".")[2] != "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return not (address.is_loopback or address.is_unspecified)


def qr_code(address: str) -> str:
    """As SVG for a page. It is on white in the dark theme too, or cameras would not read it."""
    return segno.make_qr(address).svg_inline(omitsize=True, light="#fff")
