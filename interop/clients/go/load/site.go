package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"k8s.io/client-go/tools/clientcmd"
)

// A site starts servers on loopback. They share an etcd that starts empty, and delegate to the test cluster.
type site struct {
	options    options
	folder     string
	kubeconfig string
	token      string
	etcdURL    string
	processes  []*process
}

// newSite finds the test cluster by its folder, so that it cannot use the cluster of a developer's own kubeconfig.
func newSite(o options) (*site, error) {
	cluster := os.Getenv("APIMACHINERY_CLUSTER")
	if cluster == "" {
		return nil, errors.New("APIMACHINERY_CLUSTER is not set; run interop/bench --cluster")
	}
	s := &site{options: o, kubeconfig: filepath.Join(cluster, "kubeconfig")}
	config, err := clientcmd.BuildConfigFromFlags("", s.kubeconfig)
	if err != nil {
		return nil, err
	}
	s.token = config.BearerToken
	if s.folder, err = os.MkdirTemp(cluster, "servers"); err != nil {
		return nil, err
	}
	if err := s.startEtcd(); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *site) close() {
	for _, process := range s.processes {
		process.stop()
	}
	os.RemoveAll(s.folder)
}

func (s *site) start(program string, arguments ...string) (*process, error) {
	process, err := startProcess(s.folder, program, arguments)
	if err == nil {
		s.processes = append(s.processes, process)
	}
	return process, err
}

func (s *site) startEtcd() error {
	ports, err := freePorts(2)
	if err != nil {
		return err
	}
	s.etcdURL = "http://127.0.0.1:" + ports[0]
	peerURL := "http://127.0.0.1:" + ports[1]
	etcd, err := s.start(s.options.etcd, "--data-dir", filepath.Join(s.folder, "etcd"), "--unsafe-no-fsync",
		"--listen-client-urls", s.etcdURL, "--advertise-client-urls", s.etcdURL,
		"--listen-peer-urls", peerURL, "--initial-advertise-peer-urls", peerURL, "--initial-cluster", "default="+peerURL)
	if err != nil {
		return err
	}
	return etcd.await(func() error {
		connection, err := net.Dial("tcp", "127.0.0.1:"+ports[0])
		if err != nil {
			return err
		}
		return connection.Close()
	})
}

func (s *site) startOurs(prefix string) (*server, error) {
	return s.startServer("ours", s.options.ours, prefix)
}

func (s *site) startGo(prefix string) (*server, error) {
	// The test cluster is too old to serve these policies, so the plugin would never become ready.
	return s.startServer("Go", s.options.golang, prefix, "--disable-admission-plugins", "MutatingAdmissionPolicy")
}

func (s *site) startServer(name, program, prefix string, extra ...string) (*server, error) {
	ports, err := freePorts(1)
	if err != nil {
		return nil, err
	}
	certificates, err := os.MkdirTemp(s.folder, "certificates")
	if err != nil {
		return nil, err
	}
	arguments := []string{
		// Without this, Go's server listens on every address.
		"--bind-address", "127.0.0.1",
		"--secure-port", ports[0], "--cert-dir", certificates,
		"--etcd-servers", s.etcdURL, "--etcd-prefix", prefix,
		"--kubeconfig", s.kubeconfig, "--authentication-kubeconfig", s.kubeconfig, "--authorization-kubeconfig", s.kubeconfig,
	}
	process, err := s.start(program, append(arguments, extra...)...)
	if err != nil {
		return nil, err
	}
	server := &server{process: process, name: name, url: "https://127.0.0.1:" + ports[0], token: s.token}
	return server, process.await(func() error { return server.connect(filepath.Join(certificates, "apiserver.crt")) })
}

// freePorts holds its sockets together, so that the ports differ.
func freePorts(count int) ([]string, error) {
	var ports []string
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, fmt.Errorf("finding a free port: %w", err)
		}
		defer listener.Close()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}
