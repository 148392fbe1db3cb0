package main

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"net/http"
	"os"
	"time"
)

const pizzas = "/apis/restaurant.example.com/v1alpha1/namespaces/default/pizzas"

// pizza also takes a list or a Status, of which only the metadata is read.
type pizza struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name     string `json:"name"`
		Revision int    `json:"resourceVersion,string,omitempty"`
	} `json:"metadata"`
	Spec struct {
		Toppings [1]string `json:"toppings"`
	} `json:"spec"`
}

// value is the one topping. No two writes have the same.
func (p pizza) value() string {
	return p.Spec.Toppings[0]
}

type replica struct {
	url    string
	token  string
	client *http.Client
}

func newReplica(url, certificateFile, token string) *replica {
	certificate, err := os.ReadFile(certificateFile)
	check(err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: true}
	return &replica{url: url, token: token, client: &http.Client{Transport: transport}}
}

func (r *replica) open(ctx context.Context, method, path string, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, r.url+pizzas+path, bytes.NewReader(body))
	check(err)
	request.Header.Set("Authorization", "Bearer "+r.token)
	request.Header.Set("Content-Type", "application/json")
	return r.client.Do(request)
}

func (r *replica) call(timeout time.Duration, method, path string, body []byte) (int, pizza, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var answer pizza
	response, err := r.open(ctx, method, path, body)
	if err != nil {
		return 0, answer, err
	}
	defer response.Body.Close()
	err = json.NewDecoder(response.Body).Decode(&answer)
	return response.StatusCode, answer, err
}

func (r *replica) latestRevision() int {
	code, list, err := r.call(time.Minute, http.MethodGet, "", nil)
	check(err)
	if code != http.StatusOK {
		panic("the first list failed")
	}
	return list.Metadata.Revision
}
