"""The proxy that the environment sets for a URL."""

from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies, proxy_bypass

import httpx

from loader.errors import SourceError


def proxy_for(url: httpx.URL) -> httpx.URL | None:
    proxies = getproxies()
    setting = proxies.get(url.scheme) or proxies.get("all")
    if not setting or _is_direct(url, proxies.get("no", "")):
        return None
    with suppress(httpx.InvalidURL):
        proxy = httpx.URL(setting if "://" in setting else f"http://{setting}")
        if proxy.scheme in ("http", "https") and proxy.host:
            return proxy
    raise SourceError(f"the proxy in the environment is not an http or https URL; set {url.scheme}_proxy to one")


def _is_direct(url: httpx.URL, exceptions: str) -> bool:
    with suppress(ValueError):
        address = ip_address(url.host)
        if address.is_loopback:
            return True
        for exception in exceptions.split(","):
            with suppress(ValueError):
                if address in ip_network(exception.strip(), strict=False):
                    return True
    return url.host == "localhost" or bool(proxy_bypass(url.netloc.decode()))
