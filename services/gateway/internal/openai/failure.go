package openai

import (
	"net/http"
	"strings"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// failure is OpenAI's error body.
type failure struct {
	Error struct {
		Message string  `json:"message"`
		Type    string  `json:"type"`
		Param   *string `json:"param"`
		Code    *string `json:"code"`
	} `json:"error"`
}

func newFailure(problem *api.Problem) (f failure) {
	f.Error.Message, f.Error.Type = problem.Detail, "invalid_request_error"
	switch {
	case problem.Status >= http.StatusInternalServerError:
		f.Error.Type = "server_error"
	case problem.Status == http.StatusTooManyRequests:
		f.Error.Type, f.Error.Code = "rate_limit_error", new("rate_limit_exceeded")
	case problem.Status == http.StatusUnauthorized:
		f.Error.Code = new("invalid_api_key")
	case problem.Status == http.StatusNotFound && strings.HasPrefix(problem.Detail, "model:"):
		f.Error.Param, f.Error.Code = new("model"), new("model_not_found")
	}
	return f
}

func writeFailure(w http.ResponseWriter, r *http.Request, err error) {
	problem := desk.ProblemOf(r.Context(), err)
	desk.SetProblemHeaders(w, problem)
	if problem.RetryAfter == 0 {
		w.Header().Set(shouldRetry, "false")
	}
	_ = desk.WriteJSON(w, problem.Status, newFailure(problem)) // a failure always encodes
}
