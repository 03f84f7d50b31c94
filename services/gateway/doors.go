package gateway

import (
	"net/http"

	"github.com/troupe/troupe/services/gateway/internal/desk"
)

func mountClientDoors(*http.ServeMux, *desk.Desk, string) {}
