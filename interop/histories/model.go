package main

import (
	"maps"
	"net/http"
	"slices"

	"github.com/anishathalye/porcupine"
)

type request struct {
	method string
	name   string
	// What a POST or a PUT writes.
	value string
	// The value that goes with the resource version of a PUT.
	expected string
}

type outcome struct {
	// It is 0 for a write that may or may not have been made.
	code  int
	value string
}

// The state of a name is its value, or "" if there is no such pizza.
var model = porcupine.Model{
	Partition: byName,
	Init:      func() any { return "" },
	Step: func(state, input, output any) (bool, any) {
		want, next := apply(state.(string), input.(request))
		got := output.(outcome)
		// A write without an outcome never returns, so it can always be placed after all others.
		return got.code == 0 || got == want, next
	},
}

// apply is what a single, faultless server would answer, and its next state.
func apply(state string, request request) (outcome, string) {
	switch {
	case request.method == http.MethodPost && state == "":
		return outcome{code: http.StatusCreated, value: request.value}, request.value
	case request.method == http.MethodPost:
		return outcome{code: http.StatusConflict}, state
	case state == "":
		return outcome{code: http.StatusNotFound}, state
	case request.method == http.MethodGet:
		return outcome{code: http.StatusOK, value: state}, state
	case request.method == http.MethodDelete:
		return outcome{code: http.StatusOK}, ""
	case request.expected == state:
		return outcome{code: http.StatusOK, value: request.value}, request.value
	default:
		return outcome{code: http.StatusConflict}, state
	}
}

func byName(operations []porcupine.Operation) [][]porcupine.Operation {
	groups := map[string][]porcupine.Operation{}
	for _, operation := range operations {
		name := operation.Input.(request).name
		groups[name] = append(groups[name], operation)
	}
	return slices.Collect(maps.Values(groups))
}
