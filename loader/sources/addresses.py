"""Which addresses are public, and which hosts are one site."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

from loader.sources.items import Network

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")


def network_of(address: str) -> Network:
    """Public is what the whole internet can reach: not loopback, link-local, shared, reserved or multicast."""
    parsed = ip_address(address.partition("%")[0])
    if isinstance(parsed, IPv6Address):
        inner = IPv4Address(parsed.packed[-4:]) if parsed in _NAT64 else parsed.ipv4_mapped or parsed.sixtofour
        if inner:
            parsed = inner
        elif parsed not in _GLOBAL_UNICAST:
            return "private"
    return "public" if parsed.is_global and not parsed.is_multicast else "private"


def site(url: str) -> tuple[str, int | None] | None:
    """What a site's URLs share, with or without `www.`, over http or https. None for a broken URL."""
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode().removeprefix("www.").removesuffix(".")
        return (host, None if parts.port in (80, 443) else parts.port) if host else None
    except ValueError:
        return None
