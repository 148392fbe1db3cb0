// The operation "webhook_samples": field errors, statuses and reviews as Go writes them.
// Its reply is tests/data/webhook.json.

package main

import (
	"encoding/json"
	"errors"
	"math"
	"time"

	admission "k8s.io/api/admission/v1"
	authentication "k8s.io/api/authentication/v1"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func init() {
	register("webhook_samples", func(struct{}) (map[string]any, error) {
		return map[string]any{
			"statuses":   statusSamples(),
			"predicates": predicateSamples(),
			"reviews":    reviewSamples(),
			"labelKeys":  labelKeySamples(),
		}, nil
	})
}

func compactText(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func fieldErrorSamples() field.ErrorList {
	path := field.NewPath("spec").Child("a").Index(0).Key("k")
	list := field.ErrorList{
		field.Required(path, ""), field.Required(path, ""), field.Required(nil, "why"),
		field.TypeInvalid(path, "x", "why"), field.NotSupported(path, "x", []string{"a", "b\n"}),
		field.NotSupported(path, 1, []string{}), field.Duplicate(path, "x"), field.NotFound(path, "x"),
		field.Forbidden(path, "why"), field.TooLong(path, "", 1), field.TooLong(path, "", 2),
		field.TooLongCharacters(path, "", 2), field.TooShort(path, "", 1), field.TooMany(path, 2, 1),
		field.TooFew(path, 1, 2), field.InternalError(path, errors.New("why")),
		field.Invalid(path, field.OmitValueType{}, "why"),
	}
	pointee := "<"
	for _, value := range []any{
		"<\"\\\a\b\t\n\v\f\r\x00\x1b\x7f\u0080\u00a0\u00ad\u0301é\u2028\ufffd😀\U000e0001",
		meta.StatusReason("<"), &pointee, nil, true, int64(-1), uint64(math.MaxUint64),
		0.0, 0.0001, 0.00001, 999999.5, 1e6, 1.5e300, math.Inf(1), math.Inf(-1), math.NaN(), float32(0.1),
		[]string{"<"}, map[string]int{"b": 1, "a": 2}, []byte("hi"), resource.MustParse("1Gi"),
		meta.Duration{Duration: time.Minute}, meta.ObjectMeta{Name: "n"},
	} {
		list = append(list, field.Invalid(path, value, ""))
	}
	return list
}

func statusSamples() map[string]string {
	pizzas, why := schema.GroupResource{Group: "g", Resource: "pizzas"}, errors.New("why")
	kind := schema.GroupKind{Group: "g", Kind: "Pizza"}
	twice := field.Required(field.NewPath("a"), "")
	texts := map[string]string{}
	for name, err := range map[string]*apierrors.StatusError{
		"bad_request":          apierrors.NewBadRequest("why"),
		"unauthorized":         apierrors.NewUnauthorized(""),
		"forbidden":            apierrors.NewForbidden(pizzas, "n", why),
		"forbidden_unnamed":    apierrors.NewForbidden(pizzas, "", why),
		"forbidden_bare":       apierrors.NewForbidden(schema.GroupResource{}, "", why),
		"not_found":            apierrors.NewNotFound(schema.GroupResource{Resource: "pods"}, "a\"b"),
		"method_not_supported": apierrors.NewMethodNotSupported(pizzas, "eat"),
		"already_exists":       apierrors.NewAlreadyExists(pizzas, "n"),
		"conflict":             apierrors.NewConflict(pizzas, "n", why),
		"gone":                 apierrors.NewGone("why"),
		"expired":              apierrors.NewResourceExpired("why"),
		"request_too_large":    apierrors.NewRequestEntityTooLargeError("why"),
		"invalid":              apierrors.NewInvalid(kind, "n", fieldErrorSamples()),
		"invalid_none":         apierrors.NewInvalid(kind, "", nil),
		"invalid_twice":        apierrors.NewInvalid(kind, "n", field.ErrorList{twice, twice}),
		"too_many_requests":    apierrors.NewTooManyRequests("why", 0),
		"internal":             apierrors.NewInternalError(why),
		"server_timeout":       apierrors.NewServerTimeout(pizzas, "get", 2),
		"service_unavailable":  apierrors.NewServiceUnavailable("why"),
		"timeout":              apierrors.NewTimeoutError("why", 3),
	} {
		err.ErrStatus.TypeMeta = meta.TypeMeta{Kind: "Status", APIVersion: "v1"}
		texts[name] = compactText(err.ErrStatus)
	}
	return texts
}

// For each reason, a digit for each code and predicate.
func predicateSamples() map[meta.StatusReason]string {
	answers := map[meta.StatusReason]string{}
	for _, reason := range []meta.StatusReason{
		"", "Novel", "BadRequest", "Unauthorized", "Forbidden", "NotFound", "MethodNotAllowed", "NotAcceptable",
		"AlreadyExists", "Conflict", "Gone", "Expired", "RequestEntityTooLarge", "UnsupportedMediaType", "Invalid",
		"TooManyRequests", "InternalError", "ServerTimeout", "StorageReadError", "ServiceUnavailable", "Timeout",
	} {
		for _, code := range []int32{400, 401, 403, 404, 405, 406, 409, 410, 413, 415, 422, 429, 500, 503, 504} {
			err := &apierrors.StatusError{ErrStatus: meta.Status{Reason: reason, Code: code, Details: &meta.StatusDetails{}}}
			for _, holds := range []func(error) bool{
				apierrors.IsBadRequest, apierrors.IsUnauthorized, apierrors.IsForbidden, apierrors.IsNotFound,
				apierrors.IsMethodNotSupported, apierrors.IsNotAcceptable, apierrors.IsAlreadyExists,
				apierrors.IsConflict, apierrors.IsGone, apierrors.IsResourceExpired,
				apierrors.IsRequestEntityTooLargeError, apierrors.IsUnsupportedMediaType, apierrors.IsInvalid,
				apierrors.IsTooManyRequests, apierrors.IsInternalError, apierrors.IsServerTimeout,
				apierrors.IsStoreReadError, apierrors.IsServiceUnavailable, apierrors.IsTimeout,
				func(err error) bool { _, delay := apierrors.SuggestsClientDelay(err); return delay },
			} {
				answers[reason] += map[bool]string{false: "0", true: "1"}[holds(err)]
			}
		}
	}
	return answers
}

func labelKeySamples() map[string]bool {
	valid := map[string]bool{}
	for _, key := range []string{"a", "A_b.c-1", "a.b/C", "", "/a", "a/", "a/b/c", "A/b", "a..b/c", "a_b/c", "-a", "a.", "a b", "é"} {
		valid[key] = len(metavalidation.ValidateLabels(map[string]string{key: ""}, nil)) == 0
	}
	return valid
}

func reviewSamples() map[string]string {
	raw := func(text string) runtime.RawExtension { return runtime.RawExtension{Raw: []byte(text)} }
	old := raw(`{"apiVersion":"g/v1","kind":"Pizza","metadata":{"name":"n","namespace":"shop"},"size":1}`)
	edited := raw(`{"apiVersion":"g/v1","kind":"Pizza","metadata":{"name":"n","namespace":"shop"},"size":-1}`)
	converted := raw(`{"apiVersion":"g/v2","inches":1,"kind":"Pizza","metadata":{"name":"n","namespace":"shop"}}`)
	conversion := meta.TypeMeta{Kind: "ConversionReview", APIVersion: "apiextensions.k8s.io/v1"}
	review := meta.TypeMeta{Kind: "AdmissionReview", APIVersion: "admission.k8s.io/v1"}
	answer := func(response admission.AdmissionResponse) string {
		response.UID = "7"
		return compactText(admission.AdmissionReview{TypeMeta: review, Response: &response})
	}
	yes, patchType := true, admission.PatchTypeJSONPatch
	invalid := apierrors.NewInvalid(schema.GroupKind{Group: "g", Kind: "Pizza"}, "n",
		field.ErrorList{field.Invalid(field.NewPath("inches"), -1, "must be positive")})
	return map[string]string{
		"conversion_request": compactText(apiextensions.ConversionReview{
			TypeMeta: conversion,
			Request:  &apiextensions.ConversionRequest{UID: "7", DesiredAPIVersion: "g/v2", Objects: []runtime.RawExtension{old}},
			Response: &apiextensions.ConversionResponse{},
		}),
		"conversion_response": compactText(apiextensions.ConversionReview{
			TypeMeta: conversion,
			Response: &apiextensions.ConversionResponse{
				UID: "7", ConvertedObjects: []runtime.RawExtension{converted}, Result: meta.Status{Status: "Success"},
			},
		}),
		"update": compactText(admission.AdmissionReview{TypeMeta: review, Request: &admission.AdmissionRequest{
			UID: "7", Name: "n", Namespace: "shop", Operation: admission.Update, DryRun: &yes,
			Kind:            meta.GroupVersionKind{Group: "g", Version: "v1", Kind: "Pizza"},
			Resource:        meta.GroupVersionResource{Group: "g", Version: "v1", Resource: "pizzas"},
			RequestKind:     &meta.GroupVersionKind{Group: "g", Version: "v2", Kind: "Pizza"},
			RequestResource: &meta.GroupVersionResource{Group: "g", Version: "v2", Resource: "pizzas"},
			SubResource:     "status", RequestSubResource: "status",
			UserInfo: authentication.UserInfo{
				Username: "ann", UID: "1", Groups: []string{"cooks"}, Extra: map[string]authentication.ExtraValue{"k": {"v"}},
			},
			Object: edited, OldObject: old,
			Options: runtime.RawExtension{Object: &meta.UpdateOptions{
				TypeMeta: meta.TypeMeta{Kind: "UpdateOptions", APIVersion: "meta.k8s.io/v1"}, FieldManager: "kubectl",
			}},
		}}),
		"delete": compactText(admission.AdmissionReview{TypeMeta: review, Request: &admission.AdmissionRequest{
			UID: "7", Operation: admission.Delete, OldObject: old,
			Kind: meta.GroupVersionKind{Group: "g", Version: "v1", Kind: "Pizza"},
		}}),
		"allowed": answer(admission.AdmissionResponse{Allowed: true}),
		"patched": answer(admission.AdmissionResponse{
			Allowed: true, Patch: []byte(`[{"op":"remove","path":"/size"}]`), PatchType: &patchType,
			AuditAnnotations: map[string]string{"k": "v"}, Warnings: []string{"a < b"},
		}),
		"denied": answer(admission.AdmissionResponse{
			Result: &meta.Status{Status: "Failure", Code: 403, Reason: "Forbidden", Message: "no"},
		}),
		"invalid": answer(admission.AdmissionResponse{Result: &invalid.ErrStatus}),
	}
}
