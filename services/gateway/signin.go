package gateway

import (
	"net/http"
	"sync/atomic"
	"time"

	"github.com/troupe/troupe/services/gateway/internal/desk"
)

const signInPeriod = time.Hour

// mountSignIn trades a code for the operator's token, once and within an hour of the start. A
// printed link carries the code, since a process's output often ends up in a log.
func mountSignIn(mux *http.ServeMux, d *desk.Desk, code, token string) {
	var used atomic.Bool
	expiry := time.Now().Add(signInPeriod)
	mux.Handle("POST /console/api/sign-in", d.Public(func(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
		var body struct {
			Code string `json:"code"`
		}
		if err := d.Decode(r, &body); err != nil {
			return err
		}
		if !desk.IsToken(body.Code, code) || time.Now().After(expiry) || used.Swap(true) {
			return desk.Refuse(http.StatusUnauthorized, "code: it is wrong, used or expired")
		}
		return desk.WriteJSON(w, http.StatusOK, map[string]string{"token": token})
	}))
}
