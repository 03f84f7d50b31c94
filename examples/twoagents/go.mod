module example.com/twoagents

go 1.27.0
