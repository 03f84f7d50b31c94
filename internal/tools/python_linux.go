package tools

import (
	"os"
	"syscall"
)

// unprivileged starts the sandbox as nobody if Troupe is root, whom the kernel exempts from the
// limit on processes.
func unprivileged() *syscall.SysProcAttr {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return nil
	}
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
}
