//go:build !linux

package tools

import "syscall"

// unprivileged has nothing to do where there is no bubblewrap.
func unprivileged() *syscall.SysProcAttr { return nil }
