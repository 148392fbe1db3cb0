package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// watcher follows all pizzas and never lists again. Each revision of etcd is a write of one pizza, so it has seen every
// change once and in order if its revisions count up from start.
type watcher struct {
	start int
	// It guards the rest.
	lock    sync.Mutex
	changes []change
	failure string
}

// follow goes on at the next replica whenever a watch ends.
func (w *watcher) follow(replicas []*replica, first int) {
	for turn := first; ; turn++ {
		w.watch(replicas[turn%len(replicas)])
		time.Sleep(50 * time.Millisecond)
	}
}

func (w *watcher) watch(replica *replica) {
	w.lock.Lock()
	query := fmt.Sprintf("?watch=true&resourceVersion=%d", w.revision())
	w.lock.Unlock()
	response, err := replica.open(context.Background(), http.MethodGet, query, nil)
	if err != nil {
		return
	}
	defer response.Body.Close()
	for events := json.NewDecoder(response.Body); response.StatusCode == http.StatusOK; {
		var event struct {
			Type   string
			Object pizza
		}
		if events.Decode(&event) != nil || event.Type == "ERROR" {
			return
		}
		w.add(change{event.Object.Metadata.Revision, event.Type, event.Object.Metadata.Name, event.Object.value()})
	}
}

func (w *watcher) revision() int {
	return w.start + len(w.changes)
}

func (w *watcher) add(change change) {
	w.lock.Lock()
	defer w.lock.Unlock()
	switch {
	case w.failure != "":
	case change.revision != w.revision()+1:
		w.failure = fmt.Sprintf("revision %d came after %d", change.revision, w.revision())
	default:
		w.changes = append(w.changes, change)
	}
}

func (w *watcher) hasReachedOrFailed(revision int) bool {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.revision() >= revision || w.failure != ""
}

// verdict is "Ok" if the events fit each other and the writes, which the watcher must have reached.
func (w *watcher) verdict(writes []change) string {
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.failure != "" {
		return w.failure
	}
	for _, write := range writes {
		if seen := w.changes[write.revision-w.start-1]; seen != write {
			return fmt.Sprintf("%v was written, but %v came", write, seen)
		}
	}
	values := map[string]string{}
	for _, change := range w.changes {
		before, existed := values[change.name]
		if existed == (change.event == "ADDED") || (change.event == "DELETED" && change.value != before) {
			return fmt.Sprintf("%v came after the value %q", change, before)
		}
		values[change.name] = change.value
		if change.event == "DELETED" {
			delete(values, change.name)
		}
	}
	return "Ok"
}
