"""Where a phone on the same network can reach this computer."""

import ipaddress
import socket

import psutil

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "tap",
    "utun",
    "wg",
    "tailscale",
    "zt",
)


def ranked() -> list[str]:
    """A home network's address first, and a VPN's or a container's last."""
    up = {name for name, it in psutil.net_if_stats().items() if it.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not it.address.startswith("192.168."), it.address)
        for name, addresses in psutil.net_if_addrs().items()
        for it in addresses
        if name in up and it.family == socket.AF_INET and _is_reachable(it.address)
    ]
    return [address for *_, address in sorted(found)] or ["127.0.0.1"]


def _is_reachable(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return not (parsed.is_loopback or parsed.is_link_local)
