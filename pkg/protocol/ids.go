package protocol

import (
	"crypto/sha256"
	"encoding/hex"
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
func IsCorrelationID(id string) bool {
	return len(id) == 32 && strings.Trim(id, "0123456789abcdef") == ""
}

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

// CheckName reports whether a name can stand in a subject as an agent, a team or a prefix.
func CheckName(name string) error {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	if name == "" || len(name) > 100 || strings.Trim(name, alphabet) != "" {
		return Errorf(Invalid, "%q is not a usable name: use up to 100 letters, digits, _ and -", name)
	}
	return nil
}
