package app

// Tools sets up the tools that teams may use.
type Tools struct{}
