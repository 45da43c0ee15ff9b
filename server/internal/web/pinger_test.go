package web

import (
	"testing"
	"time"
)

func TestTheRoundTripIsAMedian(t *testing.T) {
	var p pinger
	for _, step := range []struct{ sample, want time.Duration }{
		{900, 900}, {200, 200}, {210, 210}, {5000, 210}, {190, 210}, {20, 200}, {21, 190}, {22, 22},
	} {
		sent := time.Unix(0, 0)
		if p.record(sent, sent.Add(step.sample)); p.roundTrip() != step.want {
			t.Errorf("after %v: %v, want %v", step.sample, p.roundTrip(), step.want)
		}
	}
}

func TestASilentPeerIsFoundWithin15Seconds(t *testing.T) {
	var p pinger
	start := time.Unix(0, 0)
	for range 2 {
		p.record(start, start)
	}
	for heard := start; heard.Before(p.due()); heard = heard.Add(time.Second) {
		p.lastHeard = heard
		if silence := p.due().Add(p.patience(p.due())).Sub(heard); silence != 11*time.Second {
			t.Errorf("a peer last heard at %v is dropped %v later", heard.Sub(start), silence)
		}
		if gap := p.due().Sub(start); gap > maxPingGap {
			t.Fatalf("a busy peer goes %v without a ping", gap)
		}
	}
}
