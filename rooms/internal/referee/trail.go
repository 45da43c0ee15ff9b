package referee

import "slices"

// trail is a list that is a value: adding to one leaves it, and every other trail, as it was. Trails
// that follow one another share an array, so only a branch costs a copy. Those that share one are
// for one goroutine at a time. The zero trail is empty.
type trail[T any] struct {
	longest *[]T // the longest trail that begins with this one
	length  int
}

func trailOf[T any](items []T) trail[T] { return trail[T]{new(slices.Clip(items)), len(items)} }

// all returns the items, which the caller must not change.
func (t trail[T]) all() []T {
	if t.longest == nil {
		return nil
	}
	return (*t.longest)[:t.length:t.length]
}

// first returns the trail as it was when it had n items.
func (t trail[T]) first(n int) trail[T] { return trail[T]{t.longest, n} }

func (t trail[T]) with(item T) trail[T] {
	if t.longest == nil || len(*t.longest) > t.length {
		t = trailOf(t.all())
	}
	*t.longest = append(*t.longest, item)
	return t.first(t.length + 1)
}
