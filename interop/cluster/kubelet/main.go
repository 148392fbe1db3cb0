// Command kubelet stands in for a node's kubelet. It serves exec, attach and port-forward with Kubernetes' own
// streaming code, and a fixed log. It starts no process and dials nothing: every command and port is a Go function.
//
// Usage: kubelet PORT
package main

import (
	"context"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"time"

	"k8s.io/cri-streaming/pkg/streaming/portforward"
	"k8s.io/cri-streaming/pkg/streaming/remotecommand"
)

const (
	idleTimeout     = 10 * time.Minute
	creationTimeout = remotecommand.DefaultStreamCreationTimeout
)

type connectionKey struct{}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: kubelet PORT")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+os.Args[1])
	if err != nil {
		log.Fatal(err)
	}

	routes := http.NewServeMux()
	routes.HandleFunc("/exec/{namespace}/{pod}/{container}", serveExec)
	routes.HandleFunc("/attach/{namespace}/{pod}/{container}", serveAttach)
	routes.HandleFunc("/portForward/{namespace}/{pod}", servePortForward)
	routes.HandleFunc("/containerLogs/{namespace}/{pod}/{container}", serveLog)

	// By default kube-apiserver does not check a kubelet's certificate, so httptest's will do.
	server := httptest.Server{Listener: listener, Config: &http.Server{
		Handler: routes,
		ConnContext: func(ctx context.Context, connection net.Conn) context.Context {
			return context.WithValue(ctx, connectionKey{}, connection)
		},
	}}
	server.StartTLS()
	log.Print("serving")
	select {}
}

func serveExec(w http.ResponseWriter, r *http.Request) {
	container := r.PathValue("container")
	if container == "unreachable" {
		panic(http.ErrAbortHandler)
	}
	options, err := remotecommand.NewOptions(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	remotecommand.ServeExec(w, r, containers{}, r.PathValue("pod"), "", container, r.URL.Query()["command"],
		options, idleTimeout, creationTimeout, remotecommand.SupportedStreamingProtocols)
}

func serveAttach(w http.ResponseWriter, r *http.Request) {
	options, err := remotecommand.NewOptions(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	remotecommand.ServeAttach(w, r, containers{}, r.PathValue("pod"), "", r.PathValue("container"),
		options, idleTimeout, creationTimeout, remotecommand.SupportedStreamingProtocols)
}

func servePortForward(w http.ResponseWriter, r *http.Request) {
	options, err := portforward.NewV4Options(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	portforward.ServePortForward(w, r, ports{}, r.PathValue("pod"), "", options,
		idleTimeout, creationTimeout, portforward.SupportedProtocols)
}
