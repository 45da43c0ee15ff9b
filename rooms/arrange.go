package rooms

import (
	"context"
	"errors"

	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// arranger is the service as an [arranged.Arranger]. It is handed over in the backend, since a
// method of Service would be a promise to other programs.
type arranger struct{ *Service }

func (s arranger) Arrange(ctx context.Context, game arranged.Game) (arranged.Outcome, error) {
	for range nameTries {
		name := roomNameFor(game)
		first, err := referee.Arrange(game, name, fairDice)
		if err != nil {
			return arranged.Outcome{}, err
		}
		switch _, err := s.create(ctx, name, first); {
		case err == nil:
			return arranged.Outcome{Stage: arranged.Running, Room: name}, nil
		case errors.Is(err, store.ErrGameExists):
			return s.Outcome(ctx, game.ID)
		case !errors.Is(err, ErrRoomExists):
			return arranged.Outcome{}, err
		}
	}
	return arranged.Outcome{}, ErrRoomExists
}

func (arranger) Check(game arranged.Game) error {
	_, err := referee.Arrange(game, names.NewRoom(false), fairDice)
	return err
}

func (s arranger) MayStart(ctx context.Context, player string, daily bool) error {
	return s.mayStartGame(ctx, player, daily)
}

func (s arranger) Rule(ctx context.Context, id string, ruling arranged.Ruling) error {
	for {
		outcome, err := s.Outcome(ctx, id)
		if err != nil || outcome.Stage != arranged.Running {
			return err
		}
		err = s.inRoom(ctx, outcome.Room, func(ctx context.Context, r *liveRoom) error { return r.rule(ctx, id, ruling) })
		if !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

func (r *liveRoom) rule(ctx context.Context, id string, ruling arranged.Ruling) error {
	f, err := r.factsToJudgeBy(ctx)
	if err != nil || r.log.state == nil {
		return err
	}
	events, err := r.log.state.Rule(id, ruling, &f)
	if err != nil || events == nil {
		return err
	}
	return r.commit(ctx, referee.NoReceipt, events, &f)
}

func (r *liveRoom) announceEnd() {
	if tournament, ended := r.log.state.EndedTournamentGame(); ended {
		r.service.announce(arranged.EndedTopic(r.service.node.ID()), tournament)
	}
}

// roomNameFor draws a name by chance, so that nobody can take it first or work it out from the
// game's id. It lies in that id's partition, where the store can check that the id is new.
func roomNameFor(game arranged.Game) string {
	for {
		if key := names.Key(names.NewRoom(!game.Listed)); store.Partition(key) == store.Partition(game.ID) {
			return key
		}
	}
}

func (s arranger) Outcome(ctx context.Context, id string) (arranged.Outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	record, err := s.gameRecord(ctx, id)
	if err != nil {
		return arranged.Outcome{}, err
	}
	if record.Data == nil {
		return arranged.Outcome{Stage: arranged.Running, Room: record.Room}, nil
	}
	game, err := readRecord(record)
	if err != nil {
		return arranged.Outcome{}, s.noteDamage("game", id, err)
	}
	return game.Outcome(), nil
}
