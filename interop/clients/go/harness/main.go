// Command harness fills the test cluster, runs the contenders against it in turns, and compares their costs.
// interop/clients/run builds and starts it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
)

type benchmark struct {
	name string
	// objects is how many of the pods or widgets the case reads.
	objects int
	// rounds is odd, so that the median is one of the runs.
	rounds    int
	onWidgets bool
	// weighs is whether the cost is the heap rather than CPU time.
	weighs bool
}

var benchmarks = []benchmark{
	{name: "client-list", objects: podCount, rounds: 5},
	{name: "client-watch", objects: podCount, rounds: 5},
	{name: "client-get", objects: 2000, rounds: 5},
	{name: "informer-sync", objects: podCount, rounds: 5},
	{name: "informer-heap", objects: podCount, rounds: 1, weighs: true},
	{name: "informer-heap-packed", objects: podCount, rounds: 1, weighs: true},
	{name: "reconcile", objects: widgetCount, rounds: 3, onWidgets: true},
}

func main() {
	log.SetFlags(0)
	ours := flag.String("ours", "", "this project's program")
	rust := flag.String("rust", "", "kube-rs's program")
	golang := flag.String("go", "", "client-go's program")
	template := flag.String("pod", "", "the JSON file that the pods are derived from")
	rounds := flag.Int("rounds", 0, "how often each contender runs, if not 0")
	flag.Parse()
	asJSON, wanted := parseArguments(flag.Args())

	contenders := []contender{{"ours", *ours}, {"kube-rs", *rust}, {"Go", *golang}}
	cluster, err := connect(*template)
	if err != nil {
		log.Fatal(err)
	}
	if !asJSON {
		fmt.Println(tableHeader)
	}
	for _, benchmark := range benchmarks {
		if len(wanted) > 0 && !slices.Contains(wanted, benchmark.name) {
			continue
		}
		if *rounds > 0 {
			benchmark.rounds = *rounds
		}
		objects, err := cluster.objectsFor(benchmark)
		if err != nil {
			log.Fatalf("filling the cluster: %v", err)
		}
		outcome, err := measure(benchmark, objects, contenders, len(wanted) > 0)
		switch {
		case errors.Is(err, errNoSuchCase):
			log.Printf("%s: not measured, as we have no side in it; name it to measure the peers", benchmark.name)
		case err != nil:
			log.Fatalf("%s: %v", benchmark.name, err)
		case asJSON:
			fmt.Println(outcome.jsonLine())
		default:
			fmt.Println(outcome.tableRow())
		}
	}
}

// parseArguments reads the user's arguments, in which --json may come anywhere.
func parseArguments(arguments []string) (asJSON bool, wanted []string) {
	var names []string
	for _, benchmark := range benchmarks {
		names = append(names, benchmark.name)
	}
	for _, argument := range arguments {
		switch {
		case argument == "--json":
			asJSON = true
		case slices.Contains(names, argument):
			wanted = append(wanted, argument)
		default:
			log.Printf("usage: interop/bench --cluster [--json] [CASE]...\nthe clients' cases: %v\nthe servers' cases begin with server-", names)
			os.Exit(2)
		}
	}
	return asJSON, wanted
}

// measure lets the contenders take turns, because a shared machine changes speed from second to second.
// If one of them does not have the case, the others run only if the user asked for it by name.
func measure(benchmark benchmark, objects []object, contenders []contender, isNamed bool) (outcome, error) {
	runs := make([][]float64, len(contenders))
	for range benchmark.rounds {
		for i, contender := range contenders {
			cost, err := contender.run(benchmark, objects)
			if isNamed && errors.Is(err, errNoSuchCase) {
				continue
			}
			if err != nil {
				return outcome{}, fmt.Errorf("%s: %w", contender.name, err)
			}
			runs[i] = append(runs[i], cost)
		}
	}
	for i, contender := range contenders {
		log.Printf("%s, %s, %s an object in each run: %.1f", benchmark.name, contender.name, benchmark.unit(), runs[i])
	}
	return outcome{benchmark: benchmark, ours: median(runs[0]), rust: median(runs[1]), golang: median(runs[2])}, nil
}

// median is 0 if there were no runs.
func median(runs []float64) float64 {
	if len(runs) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(runs))[len(runs)/2]
}
