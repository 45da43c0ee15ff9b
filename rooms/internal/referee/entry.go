package referee

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// Entry is one change in a room's log: the events that one command or deadline caused.
//
//	{"at":1798170000000,"receipt":77,"events":[{"moved":{"uci":"e2e4","left":300000}}]}
type Entry struct {
	At      Instant   `json:"at"`
	Receipt Receipt   `json:"receipt,omitempty"`
	Events  eventList `json:"events"`
}

// OpensGame reports whether the entry can be replayed without those before it.
func (e *Entry) OpensGame() bool {
	_, opens := e.Events[0].(*opened)
	return opens
}

// IsMove reports whether the entry begins with a move.
func (e *Entry) IsMove() bool {
	_, moves := e.Events[0].(*moved)
	return moves
}

// DecodeEntry reads what [Entry.Encode] wrote. It skips nothing that it does not know.
func DecodeEntry(data []byte) (*Entry, error) {
	var e Entry
	if err := json.Unmarshal(data, &e); err != nil {
		return nil, err
	}
	if len(e.Events) == 0 {
		return nil, fmt.Errorf("an entry has no events: %s", data)
	}
	return &e, nil
}

// eventList is stored with each event under its name.
type eventList []Event

var blankEvents = map[string]func() Event{
	"opened":   func() Event { return new(opened) },
	"seated":   func() Event { return new(seated) },
	"vacated":  func() Event { return new(vacated) },
	"started":  func() Event { return new(started) },
	"moved":    func() Event { return new(moved) },
	"offered":  func() Event { return new(offered) },
	"declined": func() Event { return new(declined) },
	"tookBack": func() Event { return new(tookBack) },
	"paused":   func() Event { return new(paused) },
	"resumed":  func() Event { return new(resumed) },
	"stepped":  func() Event { return new(stepped) },
	"paced":    func() Event { return new(paced) },
	"extended": func() Event { return new(extended) },
	"ended":    func() Event { return new(ended) },

	"seatAsked":    func() Event { return new(seatAsked) },
	"requestEnded": func() Event { return new(requestEnded) },

	"sought":        func() Event { return new(sought) },
	"transferBegan": func() Event { return new(transferBegan) },
	"transferEnded": func() Event { return new(transferEnded) },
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

// Encode returns the entry's stored form.
func (e *Entry) Encode() []byte {
	const roomForAMove = 112 // bytes
	data := strconv.AppendInt(append(make([]byte, 0, roomForAMove), `{"at":`...), int64(e.At), 10)
	if e.Receipt != NoReceipt {
		data = strconv.AppendUint(append(data, `,"receipt":`...), uint64(e.Receipt), 10)
	}
	data = append(data, `,"events":[`...)
	for i, event := range e.Events {
		if i > 0 {
			data = append(data, ',')
		}
		data = append(strconv.AppendQuote(append(data, '{'), event.name()), ':')
		data = append(append(data, mustEncode(event)...), '}')
	}
	return append(data, "]}"...)
}

// mustEncode is json.Marshal for this package's own plain data, which cannot fail.
func mustEncode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}
