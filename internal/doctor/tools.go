package doctor

import "context"

func checkTools(context.Context, Patient) []finding { return nil }
