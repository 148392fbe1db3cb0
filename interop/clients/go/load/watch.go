package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"
	"k8s.io/sample-apiserver/pkg/apis/wardle/v1beta1"
)

// watching makes a turn in which the workers update some objects, and each watcher must get every update once and in
// order. The cost is that of the writes and the deliveries together, divided by the number of delivered events.
func watching(watcherCount, writeCount int) func(*workload) (float64, error) {
	return func(w *workload) (float64, error) {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		watchers, err := w.openWatchers(ctx, watcherCount)
		if err != nil {
			return 0, err
		}
		before := slices.Clone(w.stored)
		cost, err := w.microsecondsFor(func() error {
			var group errgroup.Group
			for _, watcher := range watchers {
				group.Go(func() error { return watcher.receive(ctx, writeCount) })
			}
			if err := w.spread(writeCount, w.updateOne); err != nil {
				return err
			}
			return group.Wait()
		})
		if err != nil {
			return 0, err
		}

		var written []*v1beta1.Flunder
		for number, object := range w.stored {
			if object != before[number] {
				written = append(written, object)
			}
		}
		slices.SortFunc(written, func(a, b *v1beta1.Flunder) int { return cmp.Compare(revision(a), revision(b)) })
		var delivered, reopened int
		for _, watcher := range watchers {
			if err := checkEqual(watcher.received, written); err != nil {
				return 0, fmt.Errorf("watcher %d: %.4000s", watcher.number, err)
			}
			delivered += len(watcher.received)
			reopened += watcher.reopened
		}
		log.Printf("%s: %d watchers got %d events, and %d watches had to be reopened", w.name, watcherCount, delivered, reopened)
		return cost / float64(delivered), nil
	}
}

// revision relies on etcd, whose resource versions are numbers.
func revision(object *v1beta1.Flunder) int {
	number, _ := strconv.Atoi(object.ResourceVersion)
	return number
}

type watcher struct {
	server *server
	number int
	// version is where the watch goes on if the server closes it, as Go's does when a watcher falls behind.
	version  string
	body     io.ReadCloser
	received []*v1beta1.Flunder
	reopened int
	// decoded maps the text of an event to its object. The watchers share it, or this program would be the slow side.
	decoded *sync.Map
}

// openWatchers starts watches at the latest write. They end with the context.
func (w *workload) openWatchers(ctx context.Context, count int) ([]*watcher, error) {
	latest := slices.MaxFunc(w.stored, func(a, b *v1beta1.Flunder) int { return cmp.Compare(revision(a), revision(b)) })
	watchers := make([]*watcher, count)
	var decoded sync.Map
	return watchers, inParallel(count, func(_, number int) error {
		watchers[number] = &watcher{server: w.server, number: number, version: latest.ResourceVersion, decoded: &decoded}
		return watchers[number].open(ctx)
	})
}

func (w *watcher) open(ctx context.Context) error {
	path := collection + "?watch=true&resourceVersion=" + w.version
	response, err := w.server.open(ctx, request{worker: w.number, method: "GET", path: path})
	if err != nil {
		return err
	}
	w.body = response.Body
	return nil
}

func (w *watcher) receive(ctx context.Context, count int) error {
	lines := bufio.NewReader(w.body)
	for len(w.received) < count {
		line, err := lines.ReadString('\n')
		if err == io.EOF {
			w.body.Close()
			w.reopened++
			if err := w.open(ctx); err != nil {
				return err
			}
			lines.Reset(w.body)
			continue
		}
		if err != nil {
			return fmt.Errorf("watcher %d, after %d of %d events: %w", w.number, len(w.received), count, err)
		}
		object, err := w.decode(line)
		if err != nil {
			return err
		}
		w.received = append(w.received, object)
		w.version = object.ResourceVersion
	}
	return nil
}

func (w *watcher) decode(line string) (*v1beta1.Flunder, error) {
	if object, isKnown := w.decoded.Load(line); isKnown {
		return object.(*v1beta1.Flunder), nil
	}
	var event struct {
		Type   string
		Object *v1beta1.Flunder
	}
	if err := json.Unmarshal([]byte(line), &event); err != nil || event.Type != "MODIFIED" || event.Object == nil {
		return nil, fmt.Errorf("watcher %d got the event %s", w.number, line)
	}
	w.decoded.Store(line, event.Object)
	return event.Object, nil
}
