package members

// HostClaim makes the caller a host.
type HostClaim struct {
	Code string `json:"code"`
}
