package storetest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// nextDoc returns a write that follows the stored document, with the head that it follows.
func (f *Fixture) nextDoc(kind, id string, edits ...func(*store.Doc)) (store.Doc, store.Head) {
	f.T.Helper()
	old, err := f.Store.Doc(f.Ctx, kind, id)
	if !errors.Is(err, store.ErrNotFound) {
		f.OK(err)
	}
	f.ids++
	doc := store.Doc{
		Kind: kind, ID: id, Head: store.Head{Seq: old.Head.Seq + 1, ID: fmt.Sprint("id", f.ids)}, Data: fmt.Appendf(nil, `{"n":%d}`, f.ids),
	}
	for _, edit := range edits {
		edit(&doc)
	}
	return doc, old.Head
}

// PutDoc stores a document's next version, as edits leave it.
func (f *Fixture) PutDoc(kind, id string, edits ...func(*store.Doc)) store.Doc {
	f.T.Helper()
	doc, after := f.nextDoc(kind, id, edits...)
	f.OK(f.Store.PutDoc(f.Ctx, doc, after))
	return doc
}

// Tagged gives a document tags.
func Tagged(tags ...string) func(*store.Doc) { return func(d *store.Doc) { d.Tags = tags } }

func dated(at int) func(*store.Doc) { return func(d *store.Doc) { d.At = At(at) } }
func dueAt(at int) func(*store.Doc) { return func(d *store.Doc) { d.Due = At(at) } }
func deleted(d *store.Doc)          { d.Data = nil }

func idsOf(docs []store.Doc) (ids []string) {
	for _, doc := range docs {
		ids = append(ids, doc.ID)
	}
	return ids
}

func (f *Fixture) docIDs(q store.DocQuery) []string {
	f.T.Helper()
	q.Limit = 7
	return idsOf(allPages(f, q.Limit, func(cursor string) ([]store.Doc, string, error) {
		q.Cursor = cursor
		return f.Store.ListDocs(f.Ctx, q)
	}))
}

func (f *Fixture) claimDocs(now time.Time, limit int) []string {
	f.T.Helper()
	return sorted(idsOf(value(f.Store.ClaimDocs(f.Ctx, "cup", now, time.Second, limit))(f)))
}

func docChanged(kind, id string) store.Notice {
	return store.Notice{Kind: store.DocChanged, DocKind: kind, ID: id}
}

var docRules = []rule{
	{"a document is written by compare-and-set, and a repeat changes nothing", func(f *Fixture) {
		rival, _ := f.nextDoc("cup", "a")
		first := f.PutDoc("cup", "a", Tagged("open"), dated(1), dueAt(2))
		f.OK(f.Store.PutDoc(f.Ctx, first, store.Head{}))
		f.Fails(f.Store.PutDoc(f.Ctx, rival, store.Head{}), store.ErrConflict)
		next, after := f.nextDoc("cup", "a")
		f.Fails(f.Store.PutDoc(f.Ctx, next, rival.Head), store.ErrConflict) // the right seq of another history
		f.Equal(value(f.Store.Doc(f.Ctx, "cup", "a"))(f), first)
		f.Fails(errorOf(f.Store.Doc(f.Ctx, "other", "a")), store.ErrNotFound)

		f.OK(f.Store.PutDoc(f.Ctx, next, after))
		f.Equal(value(f.Store.Doc(f.Ctx, "cup", "a"))(f), next)
		removal, after := f.nextDoc("cup", "a", deleted)
		f.Fails(f.Store.PutDoc(f.Ctx, removal, first.Head), store.ErrConflict)
		f.OK(f.Store.PutDoc(f.Ctx, removal, after))
		f.OK(f.Store.PutDoc(f.Ctx, removal, after))
		f.Fails(f.Store.PutDoc(f.Ctx, next, first.Head), store.ErrConflict) // A late write does not bring it back.
		f.IsEmpty()
	}},
	{"a document's kind, id and tags are data", func(f *Fixture) {
		for _, key := range awkward {
			doc := f.PutDoc(key, key, Tagged(key, key))
			f.Equal(value(f.Store.Doc(f.Ctx, key, key))(f), doc)
		}
		for _, key := range awkward {
			f.Equal(f.docIDs(store.DocQuery{Kind: key, Tag: key}), []string{key})
			f.OK(f.Store.DeleteDoc(f.Ctx, key, key))
			f.OK(f.Store.DeleteDoc(f.Ctx, key, key))
		}
		f.IsEmpty()
	}},
	{"documents are paged by kind and tag, in either order", func(f *Fixture) {
		var all, odd []string
		for i := range 40 {
			id := fmt.Sprintf("%02d", i)
			f.PutDoc("cup", id, Tagged(fmt.Sprint("side ", i%2)), dated(i/3))
			if all = append(all, id); i%2 == 1 {
				odd = append(odd, id)
			}
		}
		f.PutDoc("cups", "other", Tagged("side 1"))
		f.Equal(f.docIDs(store.DocQuery{Kind: "cup", OldestFirst: true}), all)
		f.Equal(f.docIDs(store.DocQuery{Kind: "cup", Tag: "side"}), []string{})
		f.PutDoc("cup", "01", Tagged("side 1"), dated(99))
		f.PutDoc("cup", "03", Tagged("side 0"), dated(1))
		slices.Reverse(odd)
		f.Equal(f.docIDs(store.DocQuery{Kind: "cup", Tag: "side 1"}), append([]string{"01"}, odd[:18]...))
		_, _, err := f.Store.ListDocs(f.Ctx, store.DocQuery{Kind: "cup", Cursor: "forged", Limit: 1})
		f.Fails(err, store.ErrNotFound)
	}},
	{"a due document is leased until its lease ends or it is written", func(f *Fixture) {
		f.PutDoc("cup", "never")
		f.PutDoc("other", "early", dueAt(0))
		f.PutDoc("cup", "late", dueAt(20))
		early := f.PutDoc("cup", "early", dueAt(10))
		f.Equal(f.claimDocs(At(9), 10), []string{})
		f.Equal(value(f.Store.ClaimDocs(f.Ctx, "cup", At(20), time.Second, 1))(f), []store.Doc{early})
		f.Equal(f.claimDocs(At(20), 10), []string{"late"})
		f.Equal(f.claimDocs(At(1019), 10), []string{})
		f.Equal(f.claimDocs(At(1020), 10), []string{"early", "late"})
		f.PutDoc("cup", "early", dueAt(10))
		f.PutDoc("cup", "late")
		f.Equal(f.claimDocs(At(1020), 10), []string{"early"})
		f.PutDoc("cup", "early", deleted)
		f.Equal(f.claimDocs(At(9999), 10), []string{})
	}},
	{"of many who claim at once, one gets each document", func(f *Fixture) {
		var want, got []string
		for i := range 20 {
			want = append(want, f.PutDoc("cup", fmt.Sprint(i), dueAt(0)).ID)
		}
		var mu sync.Mutex
		f.inParallel(8, func(int) error {
			docs, err := f.Store.ClaimDocs(f.Ctx, "cup", At(0), time.Second, len(want))
			mu.Lock()
			defer mu.Unlock()
			got = append(got, idsOf(docs)...)
			return err
		})
		f.Equal(sorted(got), sorted(want))
	}},
	{"a document's topics hear of it, and a tag that it loses does too", func(f *Fixture) {
		ears := []*Ear{f.WatchTopic("open"), f.WatchTopic(store.KindTopic("cup")), f.WatchTopic(store.DocTopic("cup", "a"))}
		f.Store = f.Open(false)
		for _, edit := range []func(*store.Doc){Tagged("open"), Tagged(), Tagged("open"), deleted} {
			f.PutDoc("cup", "a", edit)
			for _, ear := range ears {
				ear.Hears(docChanged("cup", "a"))
			}
		}
		f.PutDoc("other", "b", Tagged("open"))
		ears[0].Hears(docChanged("other", "b"))
	}},
	{"erasing a player deletes their own documents, and no others", func(f *Fixture) {
		f.AddPlayer("ann", "Ann")
		f.PutDoc("card", "1", Tagged(store.OwnerTag("ann")))
		f.PutDoc("cup", "own", Tagged("open", store.OwnerTag("ann")), dueAt(0))
		shared := f.PutDoc("cup", "shared", Tagged("open", store.PlayerTag("ann"), store.OwnerTag("anna")), dueAt(0))
		ear := f.WatchTopic("open")
		f.OK(f.Open(false).ErasePlayer(f.Ctx, "ann"))
		f.Fails(errorOf(f.Store.Doc(f.Ctx, "card", "1")), store.ErrNotFound)
		f.Equal(f.docIDs(store.DocQuery{Kind: "cup", Tag: "open"}), []string{"shared"})
		f.Equal(value(f.Store.ClaimDocs(f.Ctx, "cup", At(0), time.Second, 10))(f), []store.Doc{shared})
		f.Eventually(func() error { // On a Cluster, notices from before the watch may still arrive.
			for len(ear.notices) > 0 {
				if notice := <-ear.notices; notice.ID == "own" {
					return nil
				}
			}
			return errors.New("no notice of the erased document")
		})
	}},
	{"a document at its limits is stored, and one past them is refused", func(f *Fixture) {
		tags := make([]string, store.MaxDocTags+1)
		for i := range tags {
			tags[i] = fmt.Sprint(i)
		}
		data, id := bytes.Repeat([]byte("x"), store.MaxDocBytes+1), strings.Repeat("x", store.MaxDocKey+1)
		for _, edit := range []func(*store.Doc){
			Tagged(tags...), Tagged(""), Tagged("\xff"),
			func(d *store.Doc) { d.Data = data }, func(d *store.Doc) { d.ID = id }, func(d *store.Doc) { d.Head = store.Head{} },
		} {
			doc, after := f.nextDoc("cup", "a", edit)
			f.Fails(f.Store.PutDoc(f.Ctx, doc, after), store.ErrInvalid)
		}
		f.IsEmpty()
		f.PutDoc("cup", id[1:], Tagged(tags[1:]...), func(d *store.Doc) { d.Data = data[1:] })
		got := value(f.Store.Doc(f.Ctx, "cup", id[1:]))(f)
		f.Equal(bytes.Equal(got.Data, data[1:]), true)
		f.Equal(got.Tags, tags[1:])
	}},
}
