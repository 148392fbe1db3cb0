package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"apimachinery.test/clients/tally"
)

// An object is what the harness knows about a pod or a widget without asking the server.
type object struct {
	name string
	// address is a pod's IP address.
	address string
}

type cluster struct {
	// typed sends protobuf.
	typed    *kubernetes.Clientset
	dynamic  *dynamic.DynamicClient
	template corev1.Pod
}

// connect finds the test cluster by its folder, so that it cannot fill the cluster of a developer's own kubeconfig.
func connect(templateFile string) (*cluster, error) {
	folder := os.Getenv("APIMACHINERY_CLUSTER")
	if folder == "" {
		return nil, errors.New("APIMACHINERY_CLUSTER is not set; run interop/bench --cluster")
	}
	kubeconfig := filepath.Join(folder, "kubeconfig")
	// The contenders inherit this.
	if err := os.Setenv("KUBECONFIG", kubeconfig); err != nil {
		return nil, err
	}
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	c := &cluster{typed: kubernetes.NewForConfigOrDie(config), dynamic: dynamic.NewForConfigOrDie(config)}
	text, err := os.ReadFile(templateFile)
	if err != nil {
		return nil, err
	}
	return c, json.Unmarshal(text, &c.template)
}

// objectsFor returns the objects that the case reads, and creates them unless an earlier run has.
func (c *cluster) objectsFor(benchmark benchmark) ([]object, error) {
	kind, describe, create := "pods", describePod, c.createPods
	if benchmark.onWidgets {
		kind, describe, create = "widgets", describeWidget, c.createWidgets
	}
	if err := c.once(context.Background(), kind, create); err != nil {
		return nil, err
	}
	objects := make([]object, benchmark.objects)
	for i := range objects {
		objects[i] = describe(i)
	}
	return objects, nil
}

// once calls create unless a ConfigMap says that it has run to its end on this cluster.
// An interrupted call is repeated, so create must accept objects that exist.
func (c *cluster) once(ctx context.Context, kind string, create func(context.Context) error) error {
	markers := c.typed.CoreV1().ConfigMaps(tally.Namespace)
	if _, err := markers.Get(ctx, kind, metav1.GetOptions{}); !apierrors.IsNotFound(err) {
		return err
	}
	log.Printf("creating the %s", kind)
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tally.Namespace}}
	if _, err := c.typed.CoreV1().Namespaces().Create(ctx, namespace, metav1.CreateOptions{}); unlessExists(err) != nil {
		return err
	}
	if err := create(ctx); err != nil {
		return err
	}
	_, err := markers.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: kind}}, metav1.CreateOptions{})
	return err
}

func unlessExists(err error) error {
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

// inParallel calls work with each number below count, until one call fails.
func inParallel(ctx context.Context, count int, work func(number int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for number := 0; number < count && ctx.Err() == nil; number++ {
		group.Go(func() error { return work(number) })
	}
	return group.Wait()
}
