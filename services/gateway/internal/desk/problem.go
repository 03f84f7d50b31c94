package desk

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/protocol"
)

// Refuse makes a problem whose detail is fit to show the caller.
func Refuse(status int, format string, args ...any) *api.Problem {
	problem := &api.Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		problem.RetryAfter = time.Second
	}
	return problem
}

// callersFault maps the codes whose messages are written for callers.
var callersFault = map[protocol.Code]int{
	protocol.Invalid:  http.StatusBadRequest,
	protocol.NotFound: http.StatusNotFound,
	protocol.Conflict: http.StatusConflict,
	protocol.TooLarge: http.StatusRequestEntityTooLarge,
	protocol.Busy:     http.StatusTooManyRequests,
}

// ProblemOf turns any error into what the caller may be told. The rest goes to the log.
func ProblemOf(ctx context.Context, err error) *api.Problem {
	if problem, ok := errors.AsType[*api.Problem](err); ok {
		return problem
	}
	code := protocol.CodeOf(err)
	if errors.Is(err, client.ErrOperatorOnly) {
		return Refuse(http.StatusForbidden, "%s", err)
	}
	if status, ok := callersFault[code]; ok {
		return Refuse(status, "%s", err)
	}
	if code != protocol.Cancelled {
		slog.WarnContext(ctx, "request failed", "error", err)
	}
	if code == protocol.Internal {
		return Refuse(http.StatusInternalServerError, "something went wrong on our side")
	}
	return Refuse(http.StatusServiceUnavailable, "the service cannot do that right now; try again shortly")
}

// SetProblemHeaders sets the headers that go with a problem, whatever shape its body takes.
func SetProblemHeaders(w http.ResponseWriter, problem *api.Problem) {
	if problem.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(problem.RetryAfter.Seconds()))))
	}
	if problem.Status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
}

// WriteProblem answers with an error as a problem document.
func WriteProblem(w http.ResponseWriter, r *http.Request, err error) {
	problem := ProblemOf(r.Context(), err)
	SetProblemHeaders(w, problem)
	_ = write(w, problem.Status, "application/problem+json", problem) // a problem always encodes
}

// WriteJSON answers with a value. A caller that has gone is no error.
func WriteJSON(w http.ResponseWriter, status int, value any) error {
	return write(w, status, "application/json", value)
}

func write(w http.ResponseWriter, status int, mediaType string, value any) error {
	body, err := codec.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout))
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n'))
	return nil
}
