package app

import "github.com/troupe/troupe/internal/tools"

// Tools sets up the tools that teams may use.
type Tools = tools.Config
