// Command load starts Go's sample-apiserver and its twin on our crate, sends both the same requests, and compares what
// their processes spend. interop/clients/run builds and starts it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
)

const (
	objectCount = 5000
	// turnSize is the number of requests in one turn of a case that reads or writes single objects.
	turnSize = 1000
)

// A benchmark's turn does some work on one server, and returns the cost of one request, list or event.
type benchmark struct {
	name string
	unit string
	// rounds is odd, so that the median is one of the turns.
	rounds int
	// prepares is whether later cases build on this one. It then runs just `rounds` times, even if nobody asked for it.
	prepares bool
	turn     func(*workload) (float64, error)
}

var (
	create = benchmark{name: "server-create", unit: "µs", rounds: objectCount / turnSize, prepares: true, turn: (*workload).create}
	get    = benchmark{name: "server-get", unit: "µs", rounds: 5, turn: (*workload).get}
	update = benchmark{name: "server-update", unit: "µs", rounds: 5, turn: (*workload).update}
	apply  = benchmark{name: "server-apply", unit: "µs", rounds: 5, turn: (*workload).apply}
)

// The applies come last, because they add a manager to each object.
var benchmarks = []benchmark{
	create,
	{name: "server-list-first", unit: "ms", rounds: 1, prepares: true, turn: listing(1, "gzip")},
	{name: "server-memory", unit: "MiB", rounds: 1, prepares: true, turn: (*workload).residentMiB},
	{name: "server-list", unit: "ms", rounds: 5, turn: listing(3, "gzip")},
	{name: "server-list-plain", unit: "ms", rounds: 5, turn: listing(3, "identity")},
	get,
	update,
	{name: "server-watch", unit: "µs", rounds: 5, turn: watching(200, 200)},
	apply,
}

type options struct {
	etcd, ours, golang string
	rounds             int
	asJSON, scale      bool
	wanted             []string
}

func main() {
	log.SetFlags(0)
	if err := run(parseOptions()); err != nil {
		log.Fatal(err)
	}
}

func parseOptions() options {
	var o options
	flag.StringVar(&o.etcd, "etcd", "", "etcd's program")
	flag.StringVar(&o.ours, "ours", "", "this project's server")
	flag.StringVar(&o.golang, "go", "", "sample-apiserver")
	flag.IntVar(&o.rounds, "rounds", 0, "how many turns each server gets in a case, if not 0")
	flag.Parse()

	var names []string
	for _, benchmark := range benchmarks {
		names = append(names, benchmark.name)
	}
	for _, argument := range flag.Args() {
		switch {
		case argument == "--json":
			o.asJSON = true
		case argument == "--scale" && flag.NArg() == 1:
			o.scale = true
		case slices.Contains(names, argument):
			o.wanted = append(o.wanted, argument)
		default:
			log.Printf("usage: interop/bench --cluster [--json] [CASE]...\n       interop/bench --cluster --scale\nthe servers' cases: %v", names)
			os.Exit(2)
		}
	}
	return o
}

func run(o options) error {
	site, err := newSite(o)
	if err != nil {
		return err
	}
	defer site.close()
	if o.scale {
		return measureScale(site)
	}
	if err := checkSharing(site); err != nil {
		return fmt.Errorf("sharing one etcd: %w", err)
	}
	return compare(site, o)
}

func compare(site *site, o options) error {
	// Under one prefix, each server's cache would also pay for the other's writes.
	ours, err := site.startOurs("/ours")
	if err != nil {
		return err
	}
	golang, err := site.startGo("/go")
	if err != nil {
		return err
	}
	workloads := []*workload{{server: ours}, {server: golang}}

	if !o.asJSON {
		fmt.Println("\n| Case | Ours | sample-apiserver | vs_go |\n|---|--:|--:|--:|")
	}
	for _, benchmark := range benchmarks {
		isWanted := len(o.wanted) == 0 || slices.Contains(o.wanted, benchmark.name)
		if !isWanted && !benchmark.prepares {
			continue
		}
		if o.rounds > 0 && !benchmark.prepares {
			benchmark.rounds = o.rounds
		}
		costs, err := measure(benchmark, workloads...)
		if err != nil {
			return err
		}
		if !isWanted {
			continue
		}
		ratio := costs[1] / costs[0]
		if o.asJSON {
			fmt.Printf("{\"case\":%q,\"vs_go\":%.2f,\"vs_rust\":null}\n", benchmark.name, ratio)
		} else {
			fmt.Printf("| `%s` | %.1f %s | %.1f %s | %.2f |\n", benchmark.name, costs[0], benchmark.unit, costs[1], benchmark.unit, ratio)
		}
	}
	return nil
}

// measure returns each server's median cost. They take turns, because a shared machine changes speed from second to second.
func measure(benchmark benchmark, workloads ...*workload) ([]float64, error) {
	turns := make([][]float64, len(workloads))
	for range benchmark.rounds {
		for i, workload := range workloads {
			cost, err := benchmark.turn(workload)
			if err != nil {
				return nil, fmt.Errorf("%s, %s: %w", benchmark.name, workload.name, err)
			}
			turns[i] = append(turns[i], cost)
		}
	}
	var medians []float64
	for i, workload := range workloads {
		log.Printf("%s, %s, %s in each turn: %.1f", benchmark.name, workload.name, benchmark.unit, turns[i])
		slices.Sort(turns[i])
		medians = append(medians, turns[i][benchmark.rounds/2])
	}
	return medians, nil
}
