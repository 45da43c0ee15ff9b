package tournament

// Timer counts down in the time that the club could be served. The zero value does not run.
type Timer struct {
	Since int64 `json:"since"` // outages up to here have been added to Until
	Until int64 `json:"until"`
}

func timerFor(ms int64, f *Facts) Timer { return Timer{f.now(), f.now() + ms} }

// Runs reports whether the timer is set.
func (t Timer) Runs() bool { return t.Until != 0 }

// after returns the timer with the outages that have interrupted it given back.
func (t Timer) after(f *Facts) Timer {
	for _, outage := range f.Outages {
		if from, to := max(outage.From.UnixMilli(), t.Since), outage.To.UnixMilli(); from < min(to, t.Until) {
			t = Timer{to, t.Until + to - from}
		}
	}
	return t
}

func (t Timer) leftMs(f *Facts) int64 { return max(0, t.after(f).Until-f.now()) }

func (t Timer) isUp(f *Facts) bool { return t.Runs() && t.leftMs(f) == 0 }
