package main

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
)

// inform prints a line for each event. It also prints one for each list, which an informer needs only if the server
// does not send the initial events in the watch.
func inform(kubeconfig, namespace string) {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	check(err)
	resource := schema.GroupVersionResource{Group: "restaurant.example.com", Version: "v1alpha1", Resource: "pizzas"}
	pizzas := dynamic.NewForConfigOrDie(config).Resource(resource).Namespace(namespace)
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			fmt.Println("list")
			return pizzas.List(ctx, options)
		},
		WatchFuncWithContext: pizzas.Watch,
	}
	informer := cache.NewSharedInformer(source, &unstructured.Unstructured{}, 0)
	_, err = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { report("add", object) },
		UpdateFunc: func(_, object any) { report("update", object) },
		DeleteFunc: func(object any) { report("delete", object) },
	})
	check(err)
	informer.RunWithContext(context.Background())
}

func report(event string, object any) {
	pizza := object.(*unstructured.Unstructured)
	toppings, _, err := unstructured.NestedStringSlice(pizza.Object, "spec", "toppings")
	check(err)
	fmt.Println(event, pizza.GetName(), toppings)
}
