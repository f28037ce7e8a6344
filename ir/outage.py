"""Whether the portals are out of reach all together, which no one portal's health says."""

from __future__ import annotations

from collections.abc import Sequence

from ir.health import PortalHealth

# A crawler gives this cause only while no portal at all answers it.
_CUT_OFF = "our_network"
OUR_CAUSES = frozenset({_CUT_OFF, "proxy"})
UNREACHABLE_CAUSES = OUR_CAUSES | {
    "dns",
    "refused",
    "unreachable",
    "timeout",
    "connection",
    "tls",
    "server_error",
}


def is_down(report: PortalHealth) -> bool:
    """A portal whose trouble is ours has the status "unknown", and still gives no news."""
    return report.status == "failing" or report.cause in OUR_CAUSES


def portals_in_outage(reports: Sequence[PortalHealth]) -> list[PortalHealth]:
    """The unreachable portals, when no other is being collected either. Otherwise none."""
    tried = [report for report in reports if report.status != "unknown" or report.cause]
    if all(map(is_down, tried)) or any(report.cause == _CUT_OFF for report in tried):
        return [report for report in tried if is_down(report) and report.cause in UNREACHABLE_CAUSES]
    return []


def outage_problems(reports: Sequence[PortalHealth]) -> list[str]:
    """For monitoring: one line during an outage."""
    unreachable = portals_in_outage(reports)
    if not unreachable:
        return []
    causes = ", ".join(sorted({str(report.cause) for report in unreachable}))
    return [f"the portals are unreachable ({len(unreachable)} of {len(reports)}: {causes})"]
