package protocol

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"
)

// Correlate returns the correlation id of a conversation: the name under which it appears in
// subjects, spans and logs. It does not reveal the secret id that the user holds.
func Correlate(conversationID string) string {
	sum := sha256.Sum256([]byte(conversationID))
	return hex.EncodeToString(sum[:16])
}

// IsCorrelationID reports whether id has the form that Correlate gives.
func IsCorrelationID(id string) bool { return correlationPattern.MatchString(id) }

// TurnID names a turn by its conversation's correlation id and its number.
func TurnID(conversation string, number int) string {
	return conversation + "-" + strconv.Itoa(number)
}

// ParseTurnID undoes TurnID. The number is zero if id is not a turn's.
func ParseTurnID(id string) (conversation string, number int) {
	conversation, digits, _ := strings.Cut(id, "-")
	number, err := strconv.Atoi(digits)
	if err != nil || number < 1 || !IsCorrelationID(conversation) {
		return "", 0
	}
	return conversation, number
}

var (
	correlationPattern = regexp.MustCompile(`^[0-9a-f]{32}$`)
	namePattern        = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$`)
)

// CheckName reports whether a name can stand in a subject as an agent, a team or a prefix.
func CheckName(name string) error {
	if !namePattern.MatchString(name) {
		return Errorf(Invalid, "%q is not a usable name: use up to 100 letters, digits, _ and -", name)
	}
	return nil
}
