package main

import "fmt"

const tableHeader = "| Case | Ours | Rust peer | Its cost | vs_rust | Go | vs_go |\n|---|--:|---|--:|--:|--:|--:|"

// An outcome is each contender's median cost for one object, or 0 if it does not have the case.
type outcome struct {
	benchmark          benchmark
	ours, rust, golang float64
}

func (b benchmark) unit() string {
	if b.weighs {
		return "KB"
	}
	return "µs"
}

func (o outcome) jsonLine() string {
	return fmt.Sprintf(`{"case":%q,"vs_go":%s,"vs_rust":%s}`, o.benchmark.name, o.ratio(o.golang, "null"), o.ratio(o.rust, "null"))
}

func (o outcome) tableRow() string {
	return fmt.Sprintf("| `%s` | %s | kube-rs | %s | %s | %s | %s |",
		o.benchmark.name, o.cost(o.ours), o.cost(o.rust), o.ratio(o.rust, ""), o.cost(o.golang), o.ratio(o.golang, ""))
}

func (o outcome) cost(cost float64) string {
	if cost == 0 {
		return "none"
	}
	return fmt.Sprintf("%.1f %s", cost, o.benchmark.unit())
}

func (o outcome) ratio(theirs float64, missing string) string {
	if o.ours == 0 || theirs == 0 {
		return missing
	}
	return fmt.Sprintf("%.2f", theirs/o.ours)
}
