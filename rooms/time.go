package rooms

import "time"

// millis is a length of time in milliseconds, the unit of the log and of the API.
type millis int64

// instant is a time in milliseconds since 1970, by the store's clock.
type instant int64

func millisOf(d time.Duration) millis { return millis(d.Milliseconds()) }

func (m millis) duration() time.Duration { return time.Duration(m) * time.Millisecond }

func instantOf(t time.Time) instant { return instant(t.UnixMilli()) }

func (t instant) time() time.Time { return time.UnixMilli(int64(t)) }

func (t instant) add(m millis) instant { return t + instant(m) }

// since is never negative, even if the store's clock has been set back.
func (t instant) since(earlier instant) millis { return max(0, millis(t-earlier)) }
