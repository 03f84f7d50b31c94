package rig

import "syscall"

// childAttributes have the kernel kill a child whose parent dies without closing its Rig.
func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
