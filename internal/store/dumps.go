package store

// Dumps moves everything that lasts out of one store and into another.
type Dumps interface{}
