package rooms

import (
	"encoding/json"
	"fmt"
)

// entry is one change in a room's log: the events that one command or deadline caused.
//
//	{"at":1798170000000,"receipt":77,"events":[{"moved":{"uci":"e2e4","left":300000}}]}
type entry struct {
	At      instant   `json:"at"`
	Receipt receipt   `json:"receipt,omitempty"`
	Events  eventList `json:"events"`
}

// opensGame reports whether the entry can be replayed without those before it.
func (e *entry) opensGame() bool {
	_, opens := e.Events[0].(*opened)
	return opens
}

// move returns the move that the entry begins with, or nil.
func (e *entry) move() *moved {
	move, _ := e.Events[0].(*moved)
	return move
}

func decodeEntry(data []byte) (*entry, error) {
	var e entry
	if err := json.Unmarshal(data, &e); err != nil {
		return nil, err
	}
	if len(e.Events) == 0 {
		return nil, fmt.Errorf("an entry has no events: %s", data)
	}
	return &e, nil
}

// eventList is stored with each event under its name.
type eventList []event

var blankEvents = map[string]func() event{
	"opened":   func() event { return new(opened) },
	"seated":   func() event { return new(seated) },
	"vacated":  func() event { return new(vacated) },
	"started":  func() event { return new(started) },
	"moved":    func() event { return new(moved) },
	"offered":  func() event { return new(offered) },
	"declined": func() event { return new(declined) },
	"tookBack": func() event { return new(tookBack) },
	"paused":   func() event { return new(paused) },
	"resumed":  func() event { return new(resumed) },
	"stepped":  func() event { return new(stepped) },
	"paced":    func() event { return new(paced) },
	"ended":    func() event { return new(ended) },
}

func (l eventList) MarshalJSON() ([]byte, error) {
	data := append(make([]byte, 0, 64), '[')
	for i, e := range l {
		if i > 0 {
			data = append(data, ',')
		}
		data = fmt.Appendf(data, `{%q:%s}`, e.name(), mustEncode(e))
	}
	return append(data, ']'), nil
}

func (l *eventList) UnmarshalJSON(data []byte) error {
	var named []map[string]json.RawMessage
	if err := json.Unmarshal(data, &named); err != nil {
		return err
	}
	for _, one := range named {
		for name, body := range one {
			blank, known := blankEvents[name]
			if !known {
				return fmt.Errorf("unknown event %q", name)
			}
			e := blank()
			if err := json.Unmarshal(body, e); err != nil {
				return fmt.Errorf("event %q: %w", name, err)
			}
			*l = append(*l, e)
		}
	}
	return nil
}

// mustEncode is json.Marshal for this package's own plain data, which cannot fail.
func mustEncode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}
