package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"
)

const (
	workerCount = 8
	// patience bounds each wait. It is long, because the machine may be busy.
	patience = 3 * time.Minute
)

// A server is a running API server, with one HTTP/2 connection to it for each worker.
type server struct {
	*process
	name, url, token string
	clients          [workerCount]*http.Client
}

type request struct {
	worker       int
	method, path string
	// body is sent as JSON. With the method PATCH it is an apply.
	body any
	// encoding is gzip if it is empty, as with client-go.
	encoding string
}

func flunders(version string) string {
	return "/apis/wardle.example.com/" + version + "/namespaces/default/flunders"
}

// connect opens every connection, and fails unless the server is ready and its cache answers.
func (s *server) connect(certificateFile string) error {
	certificate, err := os.ReadFile(certificateFile)
	if err != nil {
		return err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	var protocols http.Protocols
	protocols.SetHTTP2(true)
	for worker := range s.clients {
		if s.clients[worker] != nil {
			s.clients[worker].CloseIdleConnections()
		}
		transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, Protocols: &protocols}
		s.clients[worker] = &http.Client{Transport: transport, Timeout: patience}
		for _, path := range []string{"/readyz", flunders("v1beta1") + "?resourceVersion=0"} {
			if err := s.call(request{worker: worker, method: "GET", path: path}, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// open returns the response if it is a success.
func (s *server) open(ctx context.Context, r request) (*http.Response, error) {
	var body []byte
	if r.body != nil {
		var err error
		if body, err = json.Marshal(r.body); err != nil {
			return nil, err
		}
	}
	message, err := http.NewRequestWithContext(ctx, r.method, s.url+r.path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	message.Header.Set("Authorization", "Bearer "+s.token)
	message.Header.Set("User-Agent", "load")
	message.Header.Set("Accept", "application/json")
	if r.encoding != "" {
		message.Header.Set("Accept-Encoding", r.encoding)
	}
	if r.method == "PATCH" {
		message.Header.Set("Content-Type", "application/apply-patch+yaml")
	} else if r.body != nil {
		message.Header.Set("Content-Type", "application/json")
	}
	response, err := s.clients[r.worker%workerCount].Do(message)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= 300 {
		defer response.Body.Close()
		text, _ := io.ReadAll(io.LimitReader(response.Body, 2000))
		return nil, fmt.Errorf("%s answered %s %s with %s: %s", s.name, r.method, r.path, response.Status, text)
	}
	return response, nil
}

// call decodes the response into answer, unless that is nil.
func (s *server) call(r request, answer any) error {
	response, err := s.open(context.Background(), r)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body := response.Body
	// A server that left out the compression would look cheaper, so an explicit gzip must be followed.
	if r.encoding == "gzip" {
		if body, err = gzip.NewReader(body); err != nil {
			return err
		}
	}
	text, err := io.ReadAll(body)
	if err != nil || answer == nil {
		return err
	}
	return json.Unmarshal(text, answer)
}
