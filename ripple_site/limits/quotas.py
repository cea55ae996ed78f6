"""Counting what clients have used of their quotas, in the database so that processes share the counts."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.transactions import write_transaction
from ripple_site.limits.clients import Who
from ripple_site.models import Usage
from solver.views.routes import Quota


def spend(quota: Quota, spenders: list[Who], amount: int = 1) -> float:
    """Add to the usage of each. If any has used up its quota, add to none, and give the seconds to wait."""
    shares = _shares(quota, spenders)
    usages = Usage.objects.filter(key__in=shares).order_by("key")
    # A client that keeps knocking holds up none of those who write.
    if 0 < (wait := _wait(usages, shares)) <= quota.seconds:
        return wait
    with write_transaction():
        now = timezone.now()
        end = now + timedelta(seconds=quota.seconds)
        Usage.objects.filter(expires__lte=now).delete()
        usages.filter(expires__gt=end).update(expires=end)  # The clock has been put back.
        fresh = [Usage(key=key, expires=end) for key in sorted(shares)]
        Usage.objects.bulk_create(fresh, ignore_conflicts=True)
        if not (wait := _wait(usages.select_for_update(), shares)):
            usages.update(count=F("count") + amount)
    return wait


def refund(quota: Quota, spenders: list[Who]) -> None:
    with write_transaction():
        Usage.objects.filter(key__in=_shares(quota, spenders), count__gt=0).update(count=F("count") - 1)


def _shares(quota: Quota, spenders: list[Who]) -> dict[str, int]:
    """The most that each may have, by the key of its usage."""
    keys = {salted_hmac(quota.name, repr(who), algorithm="sha256").hexdigest(): who for who in spenders}
    return {key: quota.address if isinstance(who, str) else quota.browser for key, who in keys.items()}


def _wait(usages: Iterable[Usage], shares: dict[str, int]) -> float:
    full = (usage for usage in usages if usage.count >= shares[usage.key])
    return max([0, *((usage.expires - timezone.now()).total_seconds() for usage in full)])
