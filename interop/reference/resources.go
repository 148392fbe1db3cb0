// Which kinds are resources, with their names, scope and subresources.

package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

type resourceFacts struct {
	Plural       string             `json:"plural,omitempty"`
	Namespaced   bool               `json:"namespaced,omitempty"`
	ShortNames   []string           `json:"short_names,omitempty"`
	Categories   []string           `json:"categories,omitempty"`
	Subresources []subresourceFacts `json:"subresources,omitempty"`
}

type subresourceFacts struct {
	Name    string   `json:"name"`
	Group   string   `json:"group,omitempty"`
	Version string   `json:"version"`
	Kind    string   `json:"kind"`
	Verbs   []string `json:"verbs"`
}

// resourceOf returns no facts for a kind that has no URL of its own.
func resourceOf(kind kind) resourceFacts {
	facts, served := servedResource(kind.gvk)
	if !served {
		facts = markedResource(kind)
	}
	slices.SortFunc(facts.Subresources, func(a, b subresourceFacts) int { return cmp.Compare(a.Name, b.Name) })
	return facts
}

// markedResource describes a version that kube-apiserver has stopped serving. It reads the
// comment markers that client-go is generated from.
func markedResource(kind kind) resourceFacts {
	marked := sourceOf(kind.typ.PkgPath()).markers[kind.typ.Name()]
	if !marked.has("genclient") || marked.has("genclient:noVerbs") {
		return resourceFacts{}
	}
	plural, _ := meta.UnsafeGuessKindToResource(kind.gvk)
	facts := resourceFacts{Plural: plural.Resource, Namespaced: !marked.has("genclient:nonNamespaced")}

	// A server gives every version of a resource the same short names and categories.
	for _, version := range scheme.PrioritizedVersionsForGroup(kind.gvk.Group) {
		if other, served := servedResource(version.WithKind(kind.gvk.Kind)); served {
			facts.ShortNames = other.ShortNames
			facts.Categories = other.Categories
			break
		}
	}
	for _, name := range markedSubresources(kind, marked) {
		gvk := kind.gvk
		if name == "scale" {
			gvk = scaleKind(gvk.GroupVersion())
		}
		verbs := []string{"get", "patch", "update"}
		facts.Subresources = append(facts.Subresources, subresourceFacts{name, gvk.Group, gvk.Version, gvk.Kind, verbs})
	}
	return facts
}

var subresourceOption = regexp.MustCompile(`subresource=(\w+)`)

func markedSubresources(kind kind, marked markers) []string {
	var names []string
	// A review has a status too, but it can only be created.
	if _, hasStatus := kind.typ.FieldByName("Status"); hasStatus && !marked.has("genclient:onlyVerbs") {
		names = append(names, "status")
	}
	for _, method := range marked["genclient:method"] {
		if option := subresourceOption.FindStringSubmatch(method); option != nil {
			names = append(names, option[1])
		}
	}
	for _, name := range marked["k8s:supportsSubresource"] {
		names = append(names, strings.Trim(name, `"/`))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// scaleKind is the version's own Scale if it has one, as the beta workload versions do.
func scaleKind(version schema.GroupVersion) schema.GroupVersionKind {
	if own := version.WithKind("Scale"); scheme.Recognizes(own) {
		return own
	}
	return schema.GroupVersionKind{Group: "autoscaling", Version: "v1", Kind: "Scale"}
}
