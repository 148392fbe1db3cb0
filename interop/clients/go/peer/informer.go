package main

import (
	"context"
	"errors"
	"log"

	corev1 "k8s.io/api/core/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"apimachinery.test/clients/tally"
)

func cacheOptions() cache.Options {
	return cache.Options{DefaultNamespaces: map[string]cache.Config{tally.Namespace: {}}}
}

func syncInformer(ctx context.Context, task *task) error {
	informers, err := cache.New(task.config, cacheOptions())
	if err != nil {
		return err
	}
	informer, err := informers.GetInformer(ctx, &corev1.Pod{})
	if err != nil {
		return err
	}
	// A handler sees the cached pods themselves. A List would copy them all, which is no part of a sync.
	var read tally.Tally
	handler, err := informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		pod := object.(*corev1.Pod)
		read.Add(pod.Name, pod.Status.PodIP)
	}})
	if err != nil {
		return err
	}
	// This goroutine also keeps the cache alive while the heap is measured.
	go func() {
		log.Fatalf("the cache stopped: %v", informers.Start(ctx))
	}()
	if !toolscache.WaitForCacheSync(ctx.Done(), handler.HasSynced) {
		return errors.New("the cache did not sync")
	}
	return task.finish(read)
}
