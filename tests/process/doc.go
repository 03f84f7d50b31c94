// Package process holds the tests that run each service as a process of its own.
package process
