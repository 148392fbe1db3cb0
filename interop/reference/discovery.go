// What kube-apiserver's discovery says of the built-in resources. Kubernetes records those
// documents for each release, with every API enabled, in the module k8s.io/kubernetes.

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// discoveryDirectory downloads the Kubernetes release that k8s.io/api was cut from: v1.37.2 for
// v0.37.2. Only its data is read, so go.mod does not list it.
func discoveryDirectory() string {
	version := "v1." + strings.TrimPrefix(moduleOf("k8s.io/api/core/v1").Version, "v0.")
	download := exec.Command("go", "mod", "download", "-json", "k8s.io/kubernetes@"+version)
	// Inside this module, the command would add the download to go.sum.
	download.Dir = os.TempDir()
	output, err := download.Output()
	if err != nil {
		panic("cannot download k8s.io/kubernetes: " + err.Error() + "\n" + string(output))
	}
	var module struct{ Dir string }
	check(json.Unmarshal(output, &module))
	return filepath.Join(module.Dir, "api", "discovery")
}

// servedResources holds the resources and subresources of each apiVersion.
var servedResources = sync.OnceValue(func() map[string][]metav1.APIResource {
	served := map[string][]metav1.APIResource{}
	directory := discoveryDirectory()
	for _, entry := range must(os.ReadDir(directory)) {
		var list metav1.APIResourceList
		check(json.Unmarshal(must(os.ReadFile(filepath.Join(directory, entry.Name()))), &list))
		if list.Kind == "APIResourceList" {
			served[list.GroupVersion] = list.APIResources
		}
	}
	if len(served["v1"]) == 0 {
		panic("no discovery document of the core group is in " + directory)
	}
	return served
})

// servedResource finds the resource whose objects are of this kind.
func servedResource(gvk schema.GroupVersionKind) (resourceFacts, bool) {
	entries := servedResources()[gvk.GroupVersion().String()]
	for _, entry := range entries {
		if entry.Kind == gvk.Kind && !strings.Contains(entry.Name, "/") {
			return resourceFacts{
				Plural:       entry.Name,
				Namespaced:   entry.Namespaced,
				ShortNames:   entry.ShortNames,
				Categories:   entry.Categories,
				Subresources: servedSubresources(gvk.GroupVersion(), entry.Name, entries),
			}, true
		}
	}
	return resourceFacts{}, false
}

func servedSubresources(version schema.GroupVersion, plural string, entries []metav1.APIResource) []subresourceFacts {
	var subresources []subresourceFacts
	for _, entry := range entries {
		name, found := strings.CutPrefix(entry.Name, plural+"/")
		if !found {
			continue
		}
		facts := subresourceFacts{name, version.Group, version.Version, entry.Kind, entry.Verbs}
		// An entry names a group and version only where they differ from the resource's.
		if entry.Version != "" {
			facts.Group = entry.Group
			facts.Version = entry.Version
		}
		subresources = append(subresources, facts)
	}
	return subresources
}
