module example.com/twoagents

go 1.26.0
