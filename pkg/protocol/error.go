package protocol

import (
	"context"
	"errors"
	"fmt"
)

// Code is the stable name of a kind of failure.
type Code string

// The error codes. Only Busy, Unavailable and Lost are retryable by default.
const (
	Invalid      Code = "invalid"       // the request is wrong and will stay wrong
	NotFound     Code = "not_found"     // no such conversation, turn, team or file
	Conflict     Code = "conflict"      // the request contradicts what is recorded
	TooLarge     Code = "too_large"     // past a stated limit
	Busy         Code = "busy"          // no room now
	Unavailable  Code = "unavailable"   // nobody serves it now
	Lost         Code = "lost"          // the agent fell silent in mid-task
	Timeout      Code = "timeout"       // the deadline passed
	Cancelled    Code = "cancelled"     // the caller gave up
	LimitReached Code = "limit_reached" // the turn's tasks, tokens, money or time are spent
	NoModel      Code = "no_model"      // the work needs a model and none is set
	ModelFailed  Code = "model_failed"  // the model is down or its answer is unusable
	Internal     Code = "internal"      // a fault or a panic in the handler
)

// Error is a failure that can cross the bus. Its message is for operators, not for users.
type Error struct {
	Code      Code   `json:"code"`
	Message   string `json:"message"`
	Retryable bool   `json:"retryable,omitempty"`

	cause error
}

// Errorf makes an Error. As with fmt.Errorf, %w keeps the cause within this process.
func Errorf(code Code, format string, args ...any) *Error {
	cause := fmt.Errorf(format, args...)
	retryable := code == Busy || code == Unavailable || code == Lost
	return &Error{Code: code, Message: cause.Error(), Retryable: retryable, cause: cause}
}

// Error returns the Message.
func (e *Error) Error() string { return e.Message }

// Unwrap returns the cause, which does not cross the bus.
func (e *Error) Unwrap() error { return e.cause }

// AsError gives any error a code: that of the Error it wraps, or of its context, or Internal.
// It returns nil for nil.
func AsError(err error) *Error {
	var coded *Error
	switch {
	case err == nil:
		return nil
	case errors.As(err, &coded):
		return &Error{Code: coded.Code, Message: err.Error(), Retryable: coded.Retryable, cause: err}
	case errors.Is(err, context.DeadlineExceeded):
		return Errorf(Timeout, "%w", err)
	case errors.Is(err, context.Canceled):
		return Errorf(Cancelled, "%w", err)
	default:
		return Errorf(Internal, "%w", err)
	}
}

// CodeOf returns the code that AsError gives err, or "" for nil.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	return AsError(err).Code
}
