// Package systemtest proves the server's promises on real processes: it installs the chessroom
// binary, runs it on SQLite and on real Redis servers, and kills, stops and starves them.
//
// The tests run on Linux. CHESSROOM_SLOW=1 adds the long ones, CHESSROOM_SEED picks the faults,
// and CHESSROOM_BINARY names a binary to test instead, such as one built with -race.
package systemtest
