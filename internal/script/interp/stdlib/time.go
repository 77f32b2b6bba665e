package stdlib

import (
	"math"
	"time"

	"github.com/playfield/playfield/internal/script/interp"
)

const (
	// epoch is what time.time gives as a program begins: 12:00 UTC on 1 January 2026.
	epoch = 1_767_268_800 * time.Second
	// longestRun keeps the clock within what a Duration holds.
	longestRun = 100 * 365 * 24 * time.Hour

	clockRoot = "time"
)

// readClock returns the host's time, but at least a microsecond more than it last did. So a script may divide by
// the time that something took, and a loop that waits for the clock ends.
func readClock(in *interp.Interp) time.Duration {
	now := hostOf(in).Now()
	if last := in.Root(clockRoot); last.IsSet() {
		now = max(now, time.Duration(last.Int64())+time.Microsecond)
	}
	in.SetRoot(clockRoot, interp.Int64(int64(now)))
	return now
}

// isClockReading reports whether v could be a time.time() of this program, in seconds or a thousandth part of them.
func isClockReading(in *interp.Interp, v interp.Value) bool {
	last := in.Root(clockRoot)
	if !last.IsSet() || !v.IsInt() && !v.IsFloat() {
		return false
	}
	x, from, to := in.ToFloat(v), epoch.Seconds(), (epoch + time.Duration(last.Int64()) + time.Second).Seconds()
	for unit := 1.0; unit <= 1e9; unit *= 10 {
		if from*unit <= x && x <= to*unit {
			return true
		}
	}
	return false
}

func sleep(in *interp.Interp, a []interp.Value) interp.Value {
	seconds := a[0]
	if !seconds.Unwrap().IsFloat() {
		seconds = in.Index(seconds)
	}
	x, last := in.ToFloat(seconds), in.Root(clockRoot)
	switch {
	case math.IsNaN(x):
		in.Raise(interp.ValueError, "Invalid value NaN (not a number)")
	case x < 0:
		in.Raise(interp.ValueError, "sleep length must be non-negative")
	case x > (longestRun - max(hostOf(in).Now(), time.Duration(last.Int64()))).Seconds():
		in.Raise(interp.OverflowError, "timestamp out of range for platform time_t")
	}
	d := time.Duration(math.Ceil(x * 1e9))
	if last.IsSet() {
		in.SetRoot(clockRoot, interp.Int64(last.Int64()+int64(d)))
	}
	hostOf(in).Sleep(d)
	return interp.None
}

func init() {
	m := newModule("time")
	clock := func(name string, start time.Duration) {
		m.Func(name+"()", func(in *interp.Interp, _ []interp.Value) interp.Value {
			return interp.Float((start + readClock(in)).Seconds())
		})
		m.Func(name+"_ns()", func(in *interp.Interp, _ []interp.Value) interp.Value {
			return interp.Int64(int64(start + readClock(in)))
		})
	}
	clock("time", epoch)
	clock("monotonic", 0)
	clock("perf_counter", 0)
	clock("process_time", 0)
	m.Func("sleep(seconds, /)", sleep)
	for _, name := range []string{"timezone", "altzone", "daylight"} {
		m.Set(name, interp.Int(0))
	}
	m.from("_pytime", "asctime ctime gmtime localtime mktime strftime struct_time tzname")
	m.lacks(`CLOCK_BOOTTIME CLOCK_MONOTONIC CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_TAI
		CLOCK_THREAD_CPUTIME_ID clock_getres clock_gettime clock_gettime_ns clock_settime clock_settime_ns get_clock_info
		pthread_getcpuclockid strptime thread_time thread_time_ns tzset`)
}
