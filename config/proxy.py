"""What a request's address and scheme really are. Anyone can send a forwarding header, so only listed proxies count."""

from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class ProxyMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        meta = request.META
        if settings.PUBLIC_URL:  # so a proxy need only pass the request on
            meta["wsgi.url_scheme"] = settings.PUBLIC_URL.scheme
        if not settings.PROXIES or not _is_proxy(meta.get("REMOTE_ADDR", "")):
            return
        if meta.get("HTTP_X_FORWARDED_PROTO") == "http":
            meta["wsgi.url_scheme"] = "http"
        # Each proxy appends its peer. What comes before the last stranger is that stranger's invention.
        for hop in reversed(meta.get("HTTP_X_FORWARDED_FOR", "").split(",")):
            try:
                meta["REMOTE_ADDR"] = str(ip_address(hop.strip()))
            except ValueError:
                break
            if not _is_proxy(meta["REMOTE_ADDR"]):
                break


def _is_proxy(peer: str) -> bool:
    if not peer:  # a Unix socket
        return False
    address = ip_address(peer)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in network for network in settings.PROXIES)
