package rooms

import (
	"time"

	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// countdownCheck is how often a room with a countdown comes due at the least. The node that then
// claims it vouches for the countdown, so one always does, whoever has left or died.
const countdownCheck = 30 * time.Second

// vouchForCountdown tells the node whether time is running in the room.
func (r *liveRoom) vouchForCountdown() {
	s := r.log.state
	if s != nil && s.ClockRuns() && time.Until(r.vouchedUntil) > countdownCheck*3/2 {
		return // The last word outlasts the next check, which spares most moves this work.
	}
	var while time.Duration
	if s != nil {
		while = min(s.Countdown(r.facts()), 2*countdownCheck)
	}
	r.vouchedUntil = time.Now().Add(while)
	r.service.node.TimeRuns(r.timerName, while)
}

// deadlineOf is when a room is next to be claimed.
func deadlineOf(s *referee.State, f *referee.Facts) time.Time {
	deadline, check := s.Deadline(f).Time(), f.Now.Time().Add(countdownCheck)
	if deadline.After(check) && s.Countdown(f) > countdownCheck {
		return check
	}
	return deadline
}
