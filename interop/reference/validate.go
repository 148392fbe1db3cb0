// The validate operation: Kubernetes' errors for metadata and conditions.

package main

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/api/validation/path"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func init() { register("validate", validate) }

// A validateRequest is a row of tests/data/validation.jsonl.
type validateRequest struct {
	// "metadata" or "conditions".
	Check      string             `json:"check"`
	New        metav1.ObjectMeta  `json:"new"`
	Old        metav1.ObjectMeta  `json:"old"`
	Namespaced bool               `json:"namespaced"`
	Format     string             `json:"format"`
	Conditions []metav1.Condition `json:"conditions"`
}

type validateResult struct {
	Want       []string `json:"want"`
	WantUpdate []string `json:"want_update,omitzero"`
}

var nameFormats = map[string]validation.ValidateNameFunc{
	"DnsLabel":     validation.NameIsDNSLabel,
	"DnsSubdomain": validation.NameIsDNSSubdomain,
	"Dns1035Label": validation.NameIsDNS1035Label,
	"PathSegment":  path.ValidatePathSegmentName,
}

func validate(request validateRequest) (validateResult, error) {
	if request.Check == "conditions" {
		errors := metavalidation.ValidateConditions(request.Conditions, field.NewPath("c"))
		return validateResult{Want: sortedMessages(errors)}, nil
	}
	nameFormat := nameFormats[request.Format]
	if request.Check != "metadata" || nameFormat == nil {
		return validateResult{}, fmt.Errorf("bad request: cannot check %q with the format %q", request.Check, request.Format)
	}
	metadata := field.NewPath("metadata")
	return validateResult{
		Want:       sortedMessages(validation.ValidateObjectMeta(&request.New, request.Namespaced, nameFormat, metadata)),
		WantUpdate: sortedMessages(validation.ValidateObjectMetaUpdate(&request.New, &request.Old, metadata)),
	}, nil
}

// sortedMessages sorts because the errors for labels and annotations come in the order of a map.
func sortedMessages(errors field.ErrorList) []string {
	messages := []string{}
	for _, err := range errors {
		messages = append(messages, err.Error())
	}
	slices.Sort(messages)
	return messages
}
