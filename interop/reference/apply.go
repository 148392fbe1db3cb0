// Go's side of the benchmark of server-side apply.

package main

import (
	"encoding/json"
	"fmt"
	goruntime "runtime"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// prepareApply takes an OpenAPI document, a live pod, a body, and the result that the caller got,
// which must be Go's but for the times.
func prepareApply(inputs [][]byte) error {
	if len(inputs) != 4 {
		return fmt.Errorf("bad request: expected an OpenAPI document, a pod, a body and their result")
	}
	var document struct {
		Components struct {
			Schemas map[string]*spec.Schema `json:"schemas"`
		} `json:"components"`
	}
	live, body, theirs := &corev1.Pod{}, &unstructured.Unstructured{}, &corev1.Pod{}
	for index, target := range []any{&document, live, body, theirs} {
		if err := json.Unmarshal(inputs[index], target); err != nil {
			return fmt.Errorf("bad request: %w", err)
		}
	}
	types, err := managedfields.NewTypeConverter(document.Components.Schemas, false)
	if err != nil {
		return err
	}
	// As in kube-apiserver, a conversion does not copy what it need not.
	kind, convertor := corev1.SchemeGroupVersion.WithKind("Pod"), runtime.UnsafeObjectConvertor(scheme)
	fields, err := managedfields.NewDefaultFieldManager(
		types, convertor, scheme, scheme, kind, kind.GroupVersion(), "", nil)
	if err != nil {
		return err
	}
	apply := func() (runtime.Object, error) { return fields.Apply(live, body, "bench", true) }

	result, err := apply()
	if err != nil {
		return err
	}
	ours := result.(*corev1.Pod)
	for _, pod := range []*corev1.Pod{ours, theirs} {
		for index := range pod.ManagedFields {
			pod.ManagedFields[index].Time = nil
		}
	}
	if !equality.Semantic.DeepEqual(ours, theirs) {
		written, _ := json.Marshal(ours)
		return fmt.Errorf("the results differ: %s", written)
	}
	prepared = func() ([]any, error) {
		result, err := apply()
		return []any{result}, err
	}
	goruntime.GC()
	return nil
}
