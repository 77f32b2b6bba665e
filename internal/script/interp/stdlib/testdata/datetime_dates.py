from datetime import date, datetime, timedelta


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


day = date(2024, 2, 29)
print(day, repr(day), day.weekday(), day.toordinal(), day + timedelta(366), day - date(2000, 1, 1), day - timedelta(hours=1), f"{day:%d %B}")
print(day.replace(year=2028), day < date(2024, 3, 1), date.fromisoformat("2025-12-31").timetuple(), {day: 1}[date(2024, 2, 29)])
print([str(date.fromordinal(n)) for n in range(1, 3652059, 91283)], [date.fromordinal(738885 + n).day for n in range(0, 430, 10)])
moment = datetime(2025, 1, 31, 23, 59, 5, 250000)
print(moment, repr(moment), moment.isoformat(), moment + timedelta(minutes=1), moment.date(), moment.strftime("%H:%M:%S.%f"), moment.ctime())
print(repr(datetime(2025, 1, 1)), moment - datetime(2025, 1, 1), datetime.fromisoformat("2025-01-02T03:04"), moment == moment.date())
print(datetime.now() - datetime.now() < timedelta(seconds=1), date.today().year >= 2025, moment.isoformat(" ", "minutes"), type(moment))
show(lambda: date(2023, 2, 29), lambda: date(2023, 13, 1), lambda: datetime(1, 1, 1, 24), lambda: date(1, 1, 1) - timedelta(1))
show(lambda: date.fromisoformat("31/12/2025"), lambda: date(2000.0, 1, 1))
