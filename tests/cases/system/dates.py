from datetime import UTC, date, datetime, time, timedelta, timezone


def days(first, last):
    while first <= last:
        yield first
        first += timedelta(days=1)


print([str(day) for day in days(date(2024, 2, 28), date(2024, 3, 1))])
day = date.fromisoformat("2021-01-03")
print(repr(day), day.weekday(), day.isocalendar(), day.toordinal(), f"{day:%A %-d %B}", day - date.min, date.max)

length = timedelta(weeks=1, hours=-1.5, microseconds=2.5)
print(repr(length), length, -length, length / 4, length * 0.5, length // timedelta(hours=1), 2 * length, sep="\n")
print(repr(timedelta()), length.total_seconds(), divmod(length, timedelta(days=1)), timedelta(microseconds=3) / 2)

moment = datetime.strptime("2024-05-06 07:08:09.120 +08:00", "%Y-%m-%d %H:%M:%S.%f %z")
print(repr(moment), moment, moment.astimezone(UTC), moment.timestamp(), moment.strftime("%f %z %Z %I%p"), sep="\n")
print(moment == datetime.fromisoformat("2024-05-05T23:08:09.12Z"), moment.date(), repr(moment.time()), moment.ctime())
print(datetime.fromtimestamp(0, timezone(timedelta(hours=-3, minutes=-30))).isoformat(timespec="minutes"))
naive = datetime.combine(day, time(9, 30))
print(repr(naive.replace(year=2000, second=5)), naive - datetime(2021, 1, 1), naive == day, len({naive, naive + timedelta()}))

for action in (
    lambda: date(2023, 2, 29), lambda: date(2023, 13, 1), lambda: time(24), lambda: naive < moment,
    lambda: naive - moment, lambda: date.max + timedelta(1), lambda: date.fromisoformat("May"),
    lambda: datetime.strptime("x", "%Y"), lambda: datetime.strptime("2020 x", "%Y"), lambda: timedelta("1"),
    lambda: day + 1,
):
    try:
        action()
    except (ValueError, TypeError, OverflowError) as error:
        print(type(error).__name__, error)
