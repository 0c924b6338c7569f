"""Where a phone on the same network can reach this computer."""

import ipaddress
import socket
from contextlib import suppress

import psutil

# How the adapters of VPNs, containers and virtual machines are named, on any system.
_PREFIXES = ("br-", "bridge", "veth", "virbr", "tun", "tap", "utun", "wg", "zt", "ppp")
_WORDS = ("docker", "vmnet", "vmware", "vbox", "virtual", "tailscale", "vpn", "wireguard", "lynx")


def ranked() -> list[str]:
    """The default route's address first, unless it is a VPN's."""
    up, routed = {name for name, it in psutil.net_if_stats().items() if it.isup}, _routed()
    found = [
        (_is_virtual(name), it.address != routed, it.address)
        for name, addresses in psutil.net_if_addrs().items()
        for it in addresses
        if name in up and it.family == socket.AF_INET and _is_reachable(it.address)
    ]
    return [address for *_, address in sorted(found)] or ["127.0.0.1"]


def _routed() -> str:
    """Connecting a datagram socket sends nothing. It only picks a route."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return ""


def _is_virtual(adapter: str) -> bool:
    return adapter.lower().startswith(_PREFIXES) or any(it in adapter.lower() for it in _WORDS)


def _is_reachable(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return not (parsed.is_loopback or parsed.is_link_local)
