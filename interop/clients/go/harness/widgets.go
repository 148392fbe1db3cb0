package main

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"apimachinery.test/clients/tally"
)

const widgetCount = 5000

//go:embed widgets.yaml
var widgetDefinition []byte

var (
	definitionResource = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}
	widgetResource     = schema.GroupVersionResource{Group: "bench.example.com", Version: "v1", Resource: "widgets"}
)

func describeWidget(number int) object {
	return object{name: fmt.Sprintf("widget-%04d", number)}
}

func (c *cluster) createWidgets(ctx context.Context) error {
	_, err := c.dynamic.Resource(definitionResource).Patch(ctx, widgetResource.GroupResource().String(),
		types.ApplyYAMLPatchType, widgetDefinition, metav1.PatchOptions{FieldManager: "harness"})
	if err != nil {
		return err
	}
	widgets := c.dynamic.Resource(widgetResource).Namespace(tally.Namespace)
	isServed := func(ctx context.Context) (bool, error) {
		_, err := widgets.List(ctx, metav1.ListOptions{Limit: 1})
		return err == nil, nil
	}
	if err := wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, 2*time.Minute, true, isServed); err != nil {
		return fmt.Errorf("waiting for the widgets' CRD: %w", err)
	}
	return inParallel(ctx, widgetCount, func(number int) error {
		app := appName(number % deploymentCount)
		widget := &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": widgetResource.GroupVersion().String(),
			"kind":       "Widget",
			"metadata":   map[string]any{"name": describeWidget(number).name, "labels": map[string]any{"app": app}},
			"spec": map[string]any{
				"image":    "registry.example.com/shop/" + app + "@sha256:" + digest("widget", number),
				"replicas": int64(1 + number%5),
				"tags":     []any{"production", app},
			},
		}}
		_, err := widgets.Create(ctx, widget, metav1.CreateOptions{})
		return unlessExists(err)
	})
}
