"""Rate limits, by the `limits` library: counted in one process's memory, or in PostgreSQL for all."""

from datetime import timedelta

from django.db import Error, transaction
from django.db.models import QuerySet
from django.utils import timezone
from limits import RateLimitItemPerSecond
from limits.storage import Storage
from limits.strategies import FixedWindowRateLimiter

from campaign.models import RateCount

# So many tries in so many seconds.
Rate = tuple[int, int]


class Limiter(FixedWindowRateLimiter):
    def allows(self, *limits: tuple[Rate, str], cost: int = 1) -> bool:
        """Count a try against each rate and key. A refused one does not count against the rest."""
        return all(self.hit(RateLimitItemPerSecond(*rate), key, cost=cost) for rate, key in limits)


class DatabaseStorage(Storage):
    STORAGE_SCHEME = None
    base_exceptions = Error

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        now = timezone.now()
        RateCount.objects.filter(expires_at__lte=now).delete()
        with transaction.atomic():
            defaults = {"expires_at": now + timedelta(seconds=expiry)}
            row = RateCount.objects.select_for_update().get_or_create(key=key, defaults=defaults)[0]
            row.count = max(0, row.count + amount)
            row.save()
        return row.count

    def get(self, key: str) -> int:
        return row.count if (row := self._running(key).first()) else 0

    def get_expiry(self, key: str) -> float:
        return (row.expires_at if (row := self._running(key).first()) else timezone.now()).timestamp()

    def check(self) -> bool:
        return True

    def reset(self) -> int:
        return RateCount.objects.all().delete()[0]

    def clear(self, key: str) -> None:
        """Every count whose key has this in it."""
        RateCount.objects.filter(key__contains=key).delete()

    def _running(self, key: str) -> QuerySet[RateCount]:
        return RateCount.objects.filter(key=key, expires_at__gt=timezone.now())


shared = Limiter(DatabaseStorage())
