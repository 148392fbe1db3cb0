package main

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"apimachinery.test/clients/tally"
)

// reconcileWidgets patches the status of each widget, and ends once it has seen every patch come back.
func reconcileWidgets(ctx context.Context, task *task) error {
	controllers, err := manager.New(task.config, manager.Options{
		Scheme: widgetScheme(),
		Cache:  cacheOptions(),
		// By default metrics are served on every address. They are still collected.
		Metrics: metricsserver.Options{BindAddress: "0"},
	})
	if err != nil {
		return err
	}
	reconciler := &stamper{task: task, client: controllers.GetClient(), stamped: map[string]bool{}}
	if err := builder.ControllerManagedBy(controllers).For(&Widget{}).Complete(reconciler); err != nil {
		return err
	}
	return controllers.Start(ctx)
}

// A stamper needs no lock, because a controller has one worker by default.
type stamper struct {
	task    *task
	client  client.Client
	stamped map[string]bool
	read    tally.Tally
}

func (s *stamper) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	var widget Widget
	if err := s.client.Get(ctx, request.NamespacedName, &widget); err != nil {
		return reconcile.Result{}, err
	}
	if widget.Status.Stamp != s.task.stamp {
		patch := client.MergeFrom(widget.DeepCopy())
		widget.Status.Stamp = s.task.stamp
		return reconcile.Result{}, s.client.Status().Patch(ctx, &widget, patch)
	}
	if !s.stamped[widget.Name] {
		s.stamped[widget.Name] = true
		s.read.Add(widget.Name, widget.Status.Stamp)
	}
	if s.read.Count == len(s.task.names) {
		return reconcile.Result{}, s.task.finish(s.read)
	}
	return reconcile.Result{}, nil
}
