package main

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Widget is the custom resource that harness/widgets.go defines.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              WidgetSpec   `json:"spec"`
	Status            WidgetStatus `json:"status,omitzero"`
}

type WidgetSpec struct {
	Image    string   `json:"image"`
	Replicas int32    `json:"replicas"`
	Tags     []string `json:"tags"`
}

type WidgetStatus struct {
	Stamp string `json:"stamp,omitempty"`
}

type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Widget `json:"items"`
}

func (w *Widget) DeepCopy() *Widget {
	clone := *w
	w.ObjectMeta.DeepCopyInto(&clone.ObjectMeta)
	clone.Spec.Tags = slices.Clone(w.Spec.Tags)
	return &clone
}

func (w *Widget) DeepCopyObject() runtime.Object {
	return w.DeepCopy()
}

func (l *WidgetList) DeepCopyObject() runtime.Object {
	clone := WidgetList{TypeMeta: l.TypeMeta}
	l.ListMeta.DeepCopyInto(&clone.ListMeta)
	for i := range l.Items {
		clone.Items = append(clone.Items, *l.Items[i].DeepCopy())
	}
	return &clone
}

func widgetScheme() *runtime.Scheme {
	version := schema.GroupVersion{Group: "bench.example.com", Version: "v1"}
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(version, &Widget{}, &WidgetList{})
	metav1.AddToGroupVersion(scheme, version)
	return scheme
}
