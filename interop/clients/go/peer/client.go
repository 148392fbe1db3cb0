package main

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"

	"apimachinery.test/clients/tally"
)

func (t *task) pods() typedcorev1.PodInterface {
	return typedcorev1.NewForConfigOrDie(t.config).Pods(tally.Namespace)
}

func listPods(ctx context.Context, task *task) error {
	list, err := task.pods().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	var read tally.Tally
	for i := range list.Items {
		read.Add(list.Items[i].Name, list.Items[i].Status.PodIP)
	}
	return task.finish(read)
}

func watchPods(ctx context.Context, task *task) error {
	watcher, err := task.pods().Watch(ctx, metav1.ListOptions{ResourceVersion: "0"})
	if err != nil {
		return err
	}
	var read tally.Tally
	for event := range watcher.ResultChan() {
		if event.Type != watch.Added {
			return fmt.Errorf("unexpected event: %v", event)
		}
		pod := event.Object.(*corev1.Pod)
		read.Add(pod.Name, pod.Status.PodIP)
		if read.Count == len(task.names) {
			return task.finish(read)
		}
	}
	return errors.New("the server closed the watch")
}

func getPods(ctx context.Context, task *task) error {
	pods := task.pods()
	var read tally.Tally
	for _, name := range task.names {
		pod, err := pods.Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		read.Add(pod.Name, pod.Status.PodIP)
	}
	return task.finish(read)
}
