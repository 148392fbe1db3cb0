package main

import (
	"fmt"
	"net/http"
)

// serveLog prints two fixed lines, and then the container and the options that kube-apiserver has passed on.
// A log that is followed stays open.
func serveLog(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintf(w, "first\nsecond\r\n%s %s\n", r.PathValue("container"), r.URL.Query().Encode())
	if r.URL.Query().Get("follow") == "true" {
		http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}
}
