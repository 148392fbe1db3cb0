package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"sync"
	"syscall"
	"time"

	"github.com/anishathalye/porcupine"
)

var (
	names   = []string{"a", "b", "c"}
	methods = []string{http.MethodPost, http.MethodGet, http.MethodGet, http.MethodPut, http.MethodPut, http.MethodDelete}
)

// change is a write, as its writer or a watcher saw it.
type change struct {
	revision int
	event    string
	name     string
	value    string
}

type history struct {
	began time.Time
	// It guards the rest.
	lock       sync.Mutex
	operations []porcupine.Operation
	unknown    int
	writes     []change
}

// acknowledged is the creates and updates that have succeeded. The answer to a delete has no revision.
func (h *history) acknowledged() []change {
	h.lock.Lock()
	defer h.lock.Unlock()
	return h.writes
}

func (h *history) now() int64 {
	return int64(time.Since(h.began))
}

func (h *history) record(called int64, request request, code int, answer pizza) {
	operation := porcupine.Operation{Input: request, Call: called, Return: h.now()}
	h.lock.Lock()
	defer h.lock.Unlock()
	result := outcome{code: code}
	switch {
	case code == 0:
		operation.Return = math.MaxInt64
		h.unknown++
	case request.method != http.MethodDelete:
		result.value = answer.value()
	}
	operation.Output = result
	h.operations = append(h.operations, operation)

	event, writesValue := map[string]string{http.MethodPost: "ADDED", http.MethodPut: "MODIFIED"}[request.method]
	if writesValue && code/100 == 2 {
		h.writes = append(h.writes, change{answer.Metadata.Revision, event, request.name, request.value})
	}
}

// write sends random requests to random replicas until ctx ends.
func write(ctx context.Context, id int, replicas []*replica, history *history) {
	random := rand.New(rand.NewPCG(1, uint64(id)))
	lastSeen := map[string]pizza{}
	for count := 0; ctx.Err() == nil; count++ {
		request := request{
			method: methods[random.IntN(len(methods))],
			name:   names[random.IntN(len(names))],
			value:  fmt.Sprintf("%d-%d", id, count),
		}
		path := "/" + request.name
		var body []byte
		switch request.method {
		case http.MethodPost:
			path = ""
			body = encode(request, 0)
		case http.MethodPut:
			seen, isKnown := lastSeen[request.name]
			if !isKnown {
				continue
			}
			request.expected = seen.value()
			body = encode(request, seen.Metadata.Revision)
		}

		called := history.now()
		code, answer, err := replicas[random.IntN(len(replicas))].call(4*time.Second, request.method, path, body)
		if err == nil && code < 500 && code != http.StatusTooManyRequests {
			history.record(called, request, code, answer)
			if answer.Kind == "Pizza" {
				lastSeen[request.name] = answer
			}
			time.Sleep(2 * time.Millisecond)
			continue
		}
		// A failed read says nothing, and a request without a connection did nothing.
		if request.method != http.MethodGet && !errors.Is(err, syscall.ECONNREFUSED) {
			history.record(called, request, 0, pizza{})
			// Each of these can double the checker's work, so an outage must not yield many.
			time.Sleep(500 * time.Millisecond)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func encode(request request, revision int) []byte {
	object := pizza{APIVersion: "restaurant.example.com/v1alpha1", Kind: "Pizza"}
	object.Metadata.Name = request.name
	object.Metadata.Revision = revision
	object.Spec.Toppings[0] = request.value
	body, err := json.Marshal(object)
	check(err)
	return body
}
