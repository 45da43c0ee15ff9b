package storetest

import (
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// CheckDamage checks that a value that cannot be decoded costs only itself. spoil must damage the
// listing of room "waiting", game "plain", player "bo" and document "cup/spring".
func (f *Fixture) CheckDamage(spoil func()) {
	f.Populate()
	f.Append("sound", listed(store.Playing, At(0), ""))
	f.PutDoc("cup", "autumn", dueAt(0))
	spoil()

	f.Equal(len(f.listings(10)), 1)
	f.Equal(f.endedGames("ann", 10), []store.Game{finished("reviewed", 2, "ann", "cy")})
	f.Equal(len(f.endedSince(time.Time{})), 1)
	f.Fails(errorOf(f.Store.Game(f.Ctx, "plain")), store.ErrDamaged)
	f.Equal(len(value(f.Store.Players(f.Ctx, []string{"ann", "bo", "cy"}))(f)), 2)
	f.Equal(f.docIDs(store.DocQuery{Kind: "cup"}), []string{"autumn"})
	f.Equal(f.claimDocs(At(9), 10), []string{"autumn"})
	f.Fails(errorOf(f.Store.Doc(f.Ctx, "cup", "spring")), store.ErrDamaged)

	f.Fails(f.Store.Dump(f.Ctx, func(store.Record) error { return nil }), store.ErrDamaged)
	records, lost := f.Salvage()
	f.Equal(lost, []string{`document "cup/spring"`, `game "plain"`, `player "bo"`, `the listing of room "waiting"`})
	f.Equal(len(records), len(sample(longAgo))+2-3)

	f.OK(f.Store.DeleteDoc(f.Ctx, "cup", "spring"))
	f.heads["waiting"] = store.Head{Seq: 1, ID: "id1"}
	f.delete("waiting", store.GameChanges{})
	f.Equal(value(f.Store.PruneGames(f.Ctx, At(9)))(f), 2)
	_, lost = f.Salvage()
	f.Equal(lost, []string{`player "bo"`})
}

// CheckOlderFormat checks what a tool can do with a store of format 1, and that it stays so.
func (f *Fixture) CheckOlderFormat() {
	f.AddPlayer("dee", "Dee")
	f.OK(f.Store.ErasePlayer(f.Ctx, "dee"))
	f.Fails(errorOf(f.Store.Doc(f.Ctx, "cup", "a")), store.ErrNotFound)
	f.Equal(f.docIDs(store.DocQuery{Kind: "cup"}), []string{})
	f.Equal(f.claimDocs(At(0), 1), []string{})
	doc, after := f.nextDoc("cup", "a")
	f.Fails(f.Store.PutDoc(f.Ctx, doc, after), store.ErrOlderFormat)
	f.Equal(value(f.Store.Format(f.Ctx))(f), 1)
}
