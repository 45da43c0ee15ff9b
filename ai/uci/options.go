package uci

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/ai/internal/search"
	"github.com/chessroom/chessroom/chess"
)

type settings struct {
	hashMB, multiPV, level int
	threads, overheadMs    int
	chess960, ownBook      bool
}

func defaultSettings() settings {
	return settings{hashMB: 16, multiPV: 1, level: ai.MaxLevel, threads: 1}
}

func (s *settings) variant() chess.Variant {
	if s.chess960 {
		return chess.Chess960
	}
	return chess.Standard
}

// option binds a UCI name to a setting: either a number from least to most, or a flag.
type option struct {
	name        string
	number      *int
	least, most int
	flag        *bool
}

func (s *settings) options() []option {
	return []option{
		{name: "Hash", number: &s.hashMB, least: 1, most: min(4096, search.MaxMegabytes)},
		{name: "Threads", number: &s.threads, least: 1, most: search.MaxThreads},
		{name: "Move Overhead", number: &s.overheadMs, most: 10_000},
		{name: "MultiPV", number: &s.multiPV, least: 1, most: 256},
		{name: "UCI_Chess960", flag: &s.chess960},
		{name: "OwnBook", flag: &s.ownBook},
		{name: "Level", number: &s.level, least: 1, most: ai.MaxLevel},
	}
}

func describeOptions() string {
	var text strings.Builder
	defaults := defaultSettings()
	for _, o := range defaults.options() {
		if o.flag != nil {
			fmt.Fprintf(&text, "option name %s type check default %t\n", o.name, *o.flag)
		} else {
			fmt.Fprintf(&text, "option name %s type spin default %d min %d max %d\n", o.name, *o.number, o.least, o.most)
		}
	}
	return text.String()
}

// setOption reads "name NAME value VALUE".
func (s *session) setOption(args []string) error {
	split := slices.Index(args, "value")
	if split < 2 || args[0] != "name" {
		return errors.New("setoption needs name NAME value VALUE")
	}
	name, value := strings.Join(args[1:split], " "), strings.Join(args[split+1:], " ")
	options, hashMB := s.settings.options(), s.settings.hashMB
	i := slices.IndexFunc(options, func(o option) bool { return strings.EqualFold(o.name, name) })
	if i < 0 {
		return fmt.Errorf("unknown option %.40q", name)
	}
	err := options[i].set(value)
	if s.settings.hashMB != hashMB {
		s.engine = nil
	}
	return err
}

func (o option) set(value string) error {
	if o.flag != nil {
		on, err := strconv.ParseBool(value)
		if err != nil {
			return fmt.Errorf("%s is true or false, not %.40q", o.name, value)
		}
		*o.flag = on
		return nil
	}
	n, err := strconv.Atoi(value)
	if err != nil || n < o.least || n > o.most {
		return fmt.Errorf("%s is a number from %d to %d, not %.40q", o.name, o.least, o.most, value)
	}
	*o.number = n
	return nil
}
