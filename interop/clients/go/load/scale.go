package main

import "fmt"

// measureScale prints our server's costs with few objects and with many, and checks that many watchers lose no event.
func measureScale(site *site) error {
	// Two servers can take turns, where one that grows would be measured at two different times.
	var workloads []*workload
	for _, size := range []int{objectCount, 10 * objectCount} {
		server, err := site.startOurs(fmt.Sprintf("/%d", size))
		if err != nil {
			return err
		}
		server.name = fmt.Sprintf("%d objects", size)
		workload := &workload{server: server}
		// The measured creates add the rest.
		for len(workload.stored) < size-create.rounds*turnSize {
			if _, err := workload.create(); err != nil {
				return err
			}
		}
		workloads = append(workloads, workload)
	}

	fmt.Printf("| Case | %s | %s | Growth |\n|---|--:|--:|--:|\n", workloads[0].name, workloads[1].name)
	for _, benchmark := range []benchmark{
		create,
		{name: "server-list-first", unit: "ms", rounds: 1, turn: listing(1, "gzip")},
		{name: "server-memory", unit: "MiB", rounds: 1, turn: (*workload).residentMiB},
		get,
		update,
		{name: "2,000 watchers", unit: "µs", rounds: 1, turn: watching(2000, 200)},
		apply,
	} {
		costs, err := measure(benchmark, workloads...)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.1f %s | %.1f %s | %.2f |\n", benchmark.name, costs[0], benchmark.unit, costs[1], benchmark.unit, costs[1]/costs[0])
	}
	return nil
}
