package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	postgresBin = "/usr/lib/postgresql/15/bin/"
	// nobody runs Postgres when the benchmark runs as root, which Postgres refuses.
	nobody = 65534
)

// postgresSettings hold all the data in memory, put off checkpoints until after the run, and keep
// plans made for nearly empty tables from scanning them whole as they grow.
func postgresSettings() []string {
	return []string{
		"listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=on", "synchronous_commit=on",
		"max_connections=200", "shared_buffers=512MB", "max_wal_size=8GB", "enable_seqscan=off", "jit=off",
	}
}

// startPostgres starts an empty server behind the given prefix, and returns its URL.
func (s *stage) startPostgres(ctx context.Context, prefix []string) (string, error) {
	data := s.path("postgres")
	if err := errors.Join(install("postgresql-15", postgresBin+"postgres"), os.Chmod(s.dir, 0o755), os.Mkdir(data, 0o700)); err != nil {
		return "", err
	}
	if os.Geteuid() == 0 {
		if err := os.Chown(data, nobody, nobody); err != nil {
			return "", err
		}
	}
	initdb := unprivileged(s.dir, postgresBin+"initdb", "-D", data, "-U", "bench", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
	if out, err := initdb.CombinedOutput(); err != nil {
		return "", fmt.Errorf("initdb: %w\n%s", err, out)
	}
	syscall.Sync() // or the new files would be written out during the measurement
	port, err := freePort()
	if err != nil {
		return "", err
	}
	args := append(prefix, postgresBin+"postgres", "-D", data, "-p", port)
	for _, setting := range postgresSettings() {
		args = append(args, "-c", setting)
	}
	if err := s.start("postgres", unprivileged(s.dir, args...), syscall.SIGQUIT); err != nil {
		return "", err
	}
	url := "postgres://bench@127.0.0.1:" + port + "/postgres?sslmode=disable"
	s.afterWarmUp = func(ctx context.Context) error { return execSQL(ctx, url, "ANALYZE") }
	return url, poll(ctx, func(ctx context.Context) error { return execSQL(ctx, url, "SELECT 1") })
}

func unprivileged(dir string, args ...string) *exec.Cmd {
	cmd := command(nil, args...)
	if cmd.Dir = dir; os.Geteuid() == 0 {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return cmd
}

func execSQL(ctx context.Context, url, statement string) error {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), listener.Close()
}

// poll tries until it succeeds, for up to a minute.
func poll(ctx context.Context, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for {
		if err := try(ctx); err == nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(50 * time.Millisecond)
	}
}
