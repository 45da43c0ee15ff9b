package store

import (
	"hash/crc32"
	"unsafe"
)

// Partitions is the number of groups into which keys fall. A store that is spread over machines
// can check and write in one step only within a group. The number and the hash that picks a group
// are part of the stored format.
const Partitions = 16

// Partition returns the group of a room's key, or of a game's id.
func Partition(key string) int {
	bytes := unsafe.Slice(unsafe.StringData(key), len(key)) // A copy would escape to the heap at each move.
	return int(crc32.ChecksumIEEE(bytes) % Partitions)
}
