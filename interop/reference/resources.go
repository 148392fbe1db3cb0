// Which kinds are resources, and under what plural, scope and subresources.

package main

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
)

type resourceFacts struct {
	Plural       string   `json:"plural,omitempty"`
	Namespaced   bool     `json:"namespaced,omitempty"`
	Subresources []string `json:"subresources,omitempty"`
}

// What kube-apiserver's discovery lists for the core group and no marker mentions.
var unmarkedSubresources = map[string][]string{
	"Namespace": {"finalize"},
	"Node":      {"proxy"},
	"Pod":       {"attach", "binding", "eviction", "exec", "log", "portforward", "proxy"},
	"Service":   {"proxy"},
}

var subresourceOption = regexp.MustCompile(`subresource=(\w+)`)

// resourceOf reads the markers that client-go is generated from.
func resourceOf(kind kind) resourceFacts {
	marked := sourceOf(kind.typ.PkgPath()).markers[kind.typ.Name()]
	core := kind.gvk.Group == ""
	// Bindings are served, though client-go only posts them through pods.
	served := marked.has("genclient") && !marked.has("genclient:noVerbs") || core && kind.gvk.Kind == "Binding"
	if !served {
		return resourceFacts{}
	}
	var subresources []string
	if _, ok := kind.typ.FieldByName("Status"); ok && !marked.has("genclient:onlyVerbs") {
		subresources = append(subresources, "status")
	}
	for _, method := range marked["genclient:method"] {
		if option := subresourceOption.FindStringSubmatch(method); option != nil {
			subresources = append(subresources, option[1])
		}
	}
	for _, name := range marked["k8s:supportsSubresource"] {
		subresources = append(subresources, strings.Trim(name, `"/`))
	}
	if core {
		subresources = append(subresources, unmarkedSubresources[kind.gvk.Kind]...)
	}
	slices.Sort(subresources)
	plural, _ := meta.UnsafeGuessKindToResource(kind.gvk)
	return resourceFacts{plural.Resource, !marked.has("genclient:nonNamespaced"), slices.Compact(subresources)}
}
