package referee

import "time"

// millis is a length of time in milliseconds, the unit of the log and of the API.
type millis int64

// Instant is a time in milliseconds since 1970, by the store's clock.
type Instant int64

func millisOf(d time.Duration) millis { return millis(d.Milliseconds()) }

func (m millis) duration() time.Duration { return time.Duration(m) * time.Millisecond }

// InstantOf drops what is finer than a millisecond.
func InstantOf(t time.Time) Instant { return Instant(t.UnixMilli()) }

// Time is the inverse of [InstantOf].
func (t Instant) Time() time.Time { return time.UnixMilli(int64(t)) }

func (t Instant) add(m millis) Instant { return t + Instant(m) }

// since is never negative, even if the store's clock has been set back.
func (t Instant) since(earlier Instant) millis { return max(0, millis(t-earlier)) }
