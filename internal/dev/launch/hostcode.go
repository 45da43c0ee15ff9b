package launch

import (
	"fmt"
	"strings"
)

// HostCode has a chessroom program make a host code for the store that the flags name.
func HostCode(binary string, store ...string) (string, error) {
	output, err := Command(binary, append([]string{"admin", "host-link"}, store...)...).Output()
	if err != nil {
		return "", fmt.Errorf("admin host-link: %w", err)
	}
	_, code, _ := strings.Cut(strings.TrimSpace(string(output)), "#host=")
	return code, nil
}
