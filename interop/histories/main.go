// Command histories writes pizzas through several replicas of examples/server at once, and checks what they answered.
//
//	histories TOKEN URL CERTIFICATE [URL CERTIFICATE]...
//
// For each line of its input, it waits until more writes have succeeded and the watchers have seen them, and prints
// "progress". At the end of its input it prints its verdicts. Nothing else may write to the replicas' etcd.
package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/anishathalye/porcupine"
)

const (
	writerCount   = 4
	writesPerStep = 30
)

func main() {
	var replicas []*replica
	for index := 2; index+1 < len(os.Args); index += 2 {
		replicas = append(replicas, newReplica(os.Args[index], os.Args[index+1], os.Args[1]))
	}
	start := replicas[0].latestRevision()
	var watchers []*watcher
	for index := range replicas {
		watcher := &watcher{start: start}
		watchers = append(watchers, watcher)
		go watcher.follow(replicas, index)
	}

	history := &history{began: time.Now()}
	writing, stop := context.WithCancel(context.Background())
	var writers sync.WaitGroup
	for id := range writerCount {
		writers.Go(func() { write(writing, id, replicas, history) })
	}
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		goal := len(history.acknowledged()) + writesPerStep
		waitUntil(func() bool { return len(history.acknowledged()) >= goal })
		catchUp(watchers, history)
		fmt.Println("progress")
	}
	stop()
	writers.Wait()
	catchUp(watchers, history)

	fmt.Printf("%d operations, of which %d have no known outcome\n", len(history.operations), history.unknown)
	fmt.Println("linearizable:", porcupine.CheckOperationsTimeout(model, history.operations, time.Minute))
	for _, watcher := range watchers {
		fmt.Println("watcher:", watcher.verdict(history.acknowledged()))
	}
}

func catchUp(watchers []*watcher, history *history) {
	latest := 0
	for _, write := range history.acknowledged() {
		latest = max(latest, write.revision)
	}
	for _, watcher := range watchers {
		waitUntil(func() bool { return watcher.hasReachedOrFailed(latest) })
	}
}

// The test that runs this program has the deadline.
func waitUntil(hasCome func() bool) {
	for !hasCome() {
		time.Sleep(20 * time.Millisecond)
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
