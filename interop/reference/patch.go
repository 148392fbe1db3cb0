// Strategic merge patches of documents whose kind is built in.

package main

import (
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
)

func init() {
	register("strategic_patch", applyStrategic)
	register("strategic_diff", diffStrategic)
}

type strategicRequest struct {
	APIVersion string          `json:"apiVersion"`
	Kind       string          `json:"kind"`
	Original   json.RawMessage `json:"original"`
	Patch      json.RawMessage `json:"patch"`
	Modified   json.RawMessage `json:"modified"`
	// With this, the difference is three-way.
	Current   json.RawMessage `json:"current"`
	Overwrite bool            `json:"overwrite"`
}

type strategicResult struct {
	Result json.RawMessage `json:"result"`
}

func (request strategicRequest) rules() (strategicpatch.LookupPatchMeta, error) {
	object, err := scheme.New(schema.FromAPIVersionAndKind(request.APIVersion, request.Kind))
	if err != nil {
		return nil, fmt.Errorf("bad request: %w", err)
	}
	return strategicpatch.NewPatchMetaFromStruct(object)
}

func applyStrategic(request strategicRequest) (result strategicResult, err error) {
	rules, err := request.rules()
	if err == nil {
		result.Result, err = strategicpatch.StrategicMergePatchUsingLookupPatchMeta(request.Original, request.Patch, rules)
	}
	return result, err
}

func diffStrategic(request strategicRequest) (result strategicResult, err error) {
	rules, err := request.rules()
	switch {
	case err != nil:
	case request.Current == nil:
		result.Result, err = strategicpatch.CreateTwoWayMergePatchUsingLookupPatchMeta(request.Original, request.Modified, rules)
	default:
		result.Result, err = strategicpatch.CreateThreeWayMergePatch(
			request.Original, request.Modified, request.Current, rules, request.Overwrite)
	}
	return result, err
}
