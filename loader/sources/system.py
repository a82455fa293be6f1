"""The clock and the resolver that fetching uses, in one place so that tests can replace them."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from loader.sources.items import Network


def _resolve(host: str) -> list[str]:
    import socket

    return list(dict.fromkeys(str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


def _classify(address: str, _port: int) -> Network:
    from loader.sources.addresses import network_of

    return network_of(address)


@dataclass(frozen=True)
class System:
    clock: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep
    resolve: Callable[[str], list[str]] = _resolve  # A host's addresses; raises OSError when it has none.
    classify: Callable[[str, int], Network] = _classify  # The network of an address and a port.
