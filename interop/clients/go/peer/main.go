// Command peer is the side of client-go and controller-runtime in interop/bench --cluster.
// harness/contender.go describes its input and output.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"apimachinery.test/clients/tally"
)

// A task is what the harness asks of this process.
type task struct {
	name   string
	stamp  string
	names  []string
	config *rest.Config
}

// Each case ends the process with task.finish, or returns an error.
var cases = map[string]func(context.Context, *task) error{
	"client-list":          listPods,
	"client-watch":         watchPods,
	"client-get":           getPods,
	"informer-sync":        syncInformer,
	"informer-heap":        syncInformer,
	"informer-heap-packed": syncInformer,
	"reconcile":            reconcileWidgets,
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("run this program through interop/bench --cluster")
	}
	run, found := cases[os.Args[1]]
	if !found {
		os.Exit(3)
	}
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	if err != nil {
		log.Fatal(err)
	}
	// client-go's default of 5 requests a second would only add waiting. controller-runtime lifts it too.
	config.QPS = -1
	ctrllog.SetLogger(logr.Discard())

	task := &task{name: os.Args[1], stamp: os.Args[2], names: strings.Fields(string(input)), config: config}
	log.Fatalf("%s ended early: %v", task.name, run(context.Background(), task))
}

// finish prints the report and ends the process.
func (t *task) finish(read tally.Tally) error {
	var memory runtime.MemStats
	if strings.Contains(t.name, "heap") {
		// What a sync.Pool holds is freed only by the second collection.
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&memory)
	}
	_, err := fmt.Println(read.Count, read.Checksum, memory.HeapAlloc)
	if err == nil {
		os.Exit(0)
	}
	return err
}
