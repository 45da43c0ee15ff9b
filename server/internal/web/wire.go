package web

// Refusal says why a request or a command failed. Programs match on Code, and a page words it from
// Key and Args.
type Refusal struct {
	Code    string         `json:"code"`
	Message string         `json:"message"`
	Detail  Detail         `json:"detail,omitempty"`
	Key     string         `json:"key,omitempty"`
	Args    map[string]any `json:"args,omitempty"`
}

// Detail tells a page what to ask of someone who typed a move.
type Detail string

// The details of an illegal move.
const (
	NeedsPromotion Detail = "needs_promotion"
	Ambiguous      Detail = "ambiguous"
)

// ErrorAnswer is the body of a refused request.
type ErrorAnswer struct {
	Error Refusal `json:"error"`
}

// ReplyType says how a command, or a stream, has ended.
type ReplyType string

// The types of reply.
const (
	OK     ReplyType = "ok"
	Failed ReplyType = "error"
)

// Reply answers a socket's command.
type Reply struct {
	Type ReplyType `json:"type"`
	ID   string    `json:"id"`
}

// RefusedReply answers a command that failed.
type RefusedReply struct {
	Reply
	Refusal
}

// ErrorLine ends a stream that failed after it had begun.
type ErrorLine struct {
	Type ReplyType `json:"type"`
	ErrorAnswer
}
