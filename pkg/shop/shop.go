// Package shop holds the types of the shop assistant and describes its agents.
package shop

// Team is the shop assistant's team name.
const Team = "shop"

// Findings are the facts behind a reply: the Data of a turn.
type Findings struct {
	Products  []Card     `json:"products"`
	Citations []Citation `json:"citations"`
	// Missed is a search that found nothing; Unanswered, a question that the policies leave open.
	Missed     string `json:"missed,omitempty"`
	Unanswered string `json:"unanswered,omitempty"`
}

// Fallback says why an agent did its work without the model. It is empty if the model did the
// work, or if none is set.
type Fallback string

// The reasons for a fallback.
const (
	ModelFailed Fallback = "model_failed"
	BudgetSpent Fallback = "budget_spent"
)
