package main

import (
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"

	admission "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func serveWebhooks() {
	routes := http.NewServeMux()
	routes.Handle("/season", webhook(season))
	routes.Handle("/refuse", webhook(refuse))
	server := httptest.NewTLSServer(routes)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	fmt.Println(server.URL, base64.StdEncoding.EncodeToString(certificate))
	select {}
}

// season adds a topping in the form of v1alpha1.
func season(*admission.AdmissionRequest) admission.AdmissionResponse {
	patchType := admission.PatchTypeJSONPatch
	patch := `[{"op": "add", "path": "/spec/toppings/-", "value": "salt"}]`
	return admission.AdmissionResponse{Allowed: true, PatchType: &patchType, Patch: []byte(patch)}
}

// refuse says what it was asked, so that a test can check it.
func refuse(request *admission.AdmissionRequest) admission.AdmissionResponse {
	message := fmt.Sprintf("no %s of %s by %s", request.Operation, request.Name, request.UserInfo.Username)
	return admission.AdmissionResponse{Result: &metav1.Status{Code: http.StatusForbidden, Message: message}}
}

func webhook(decide func(*admission.AdmissionRequest) admission.AdmissionResponse) http.HandlerFunc {
	return func(writer http.ResponseWriter, call *http.Request) {
		var review admission.AdmissionReview
		check(json.NewDecoder(call.Body).Decode(&review))
		response := decide(review.Request)
		response.UID = review.Request.UID
		writer.Header().Set("Content-Type", "application/json")
		check(json.NewEncoder(writer).Encode(admission.AdmissionReview{TypeMeta: review.TypeMeta, Response: &response}))
	}
}
