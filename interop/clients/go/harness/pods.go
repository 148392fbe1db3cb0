package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apimachinery.test/clients/tally"
)

// Pod number n belongs to deployment number n % deploymentCount.
const (
	podCount        = 5000
	deploymentCount = 40
)

// digest is 64 hexadecimal digits that look random, and are the same in every run.
func digest(parts ...any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, parts...)))
}

func appName(deployment int) string {
	teams := []string{"checkout", "search", "mail", "inventory", "recommendations"}
	return fmt.Sprintf("%s-%d", teams[deployment%len(teams)], deployment)
}

func templateHash(deployment int) string {
	return digest("template", deployment)[:10]
}

func replicaSetName(deployment int) string {
	return appName(deployment) + "-" + templateHash(deployment)
}

func describePod(number int) object {
	return object{
		// Multiplying by an odd number scatters the suffixes and keeps them distinct.
		name:    fmt.Sprintf("%s-%05x", replicaSetName(number%deploymentCount), number*648391%(1<<20)),
		address: fmt.Sprintf("10.244.%d.%d", number%199, 2+number/199),
	}
}

// createPods writes each pod as a cluster does, so that the server records the same two entries of managedFields:
// the controller manager creates it, and the kubelet reports its status.
func (c *cluster) createPods(ctx context.Context) error {
	var models []*corev1.Pod
	for deployment := range deploymentCount {
		model := modelPod(&c.template, deployment)
		owner, err := c.createReplicaSet(ctx, replicaSetName(deployment), model)
		if err != nil {
			return err
		}
		model.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, appsv1.SchemeGroupVersion.WithKind("ReplicaSet"))}
		models = append(models, model)
	}
	pods := c.typed.CoreV1().Pods(tally.Namespace)
	return inParallel(ctx, podCount, func(number int) error {
		pod := replica(models[number%deploymentCount], number)
		// The server would discard the status of a new pod.
		unstarted := &corev1.Pod{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec}
		if _, err := pods.Create(ctx, unstarted, metav1.CreateOptions{FieldManager: "kube-controller-manager"}); unlessExists(err) != nil {
			return err
		}
		_, err := pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{FieldManager: "kubelet"})
		return err
	})
}

// createReplicaSet gives the pods an owner, without which a garbage collector would delete them.
func (c *cluster) createReplicaSet(ctx context.Context, name string, model *corev1.Pod) (*appsv1.ReplicaSet, error) {
	sets := c.typed.AppsV1().ReplicaSets(tally.Namespace)
	set := &appsv1.ReplicaSet{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: appsv1.ReplicaSetSpec{
			Selector: &metav1.LabelSelector{MatchLabels: model.Labels},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: model.Labels}, Spec: model.Spec},
		},
	}
	if _, err := sets.Create(ctx, set, metav1.CreateOptions{}); unlessExists(err) != nil {
		return nil, err
	}
	return sets.Get(ctx, name, metav1.GetOptions{})
}

// modelPod is what the pods of one deployment have in common. Deployments differ in their names, images and
// environment, and in whether they have the sidecar, the init container and the affinity.
func modelPod(template *corev1.Pod, deployment int) *corev1.Pod {
	pod := template.DeepCopy()
	app := appName(deployment)
	pod.ObjectMeta = metav1.ObjectMeta{
		GenerateName: replicaSetName(deployment) + "-",
		Labels:       pod.Labels,
		Annotations:  pod.Annotations,
	}
	pod.Labels["app.kubernetes.io/name"] = app
	pod.Labels["app.kubernetes.io/instance"] = app + "-prod"
	pod.Labels["pod-template-hash"] = templateHash(deployment)
	pod.Annotations["checksum/config"] = digest("config", deployment)
	pod.Spec.ServiceAccountName = app
	pod.Spec.DeprecatedServiceAccount = app

	container := &pod.Spec.Containers[0]
	repository := "registry.example.com/shop/" + app
	container.Image = fmt.Sprintf("%s:2.%d.3", repository, deployment)
	pod.Status.ContainerStatuses[0].Image = container.Image
	pod.Status.ContainerStatuses[0].ImageID = repository + "@sha256:" + digest("image", deployment)
	for i := range deployment % 13 {
		name := "SETTING_" + strings.ToUpper(digest("name", deployment, i)[:6])
		container.Env = append(container.Env, corev1.EnvVar{Name: name, Value: digest("value", deployment, i)[:4+3*i]})
	}

	if deployment%8 == 1 {
		pod.Spec.Containers = pod.Spec.Containers[:1]
		pod.Status.ContainerStatuses = pod.Status.ContainerStatuses[:1]
	}
	if deployment%7 == 2 {
		pod.Spec.InitContainers = nil
		pod.Status.InitContainerStatuses = nil
	}
	if deployment%6 == 3 {
		pod.Spec.Affinity = nil
	}
	return pod
}

// replica gives a copy of the model its own name, node, addresses, container ids and times.
func replica(model *corev1.Pod, number int) *corev1.Pod {
	pod := model.DeepCopy()
	description := describePod(number)
	node := number % 199
	pod.Name = description.name
	pod.Spec.NodeName = fmt.Sprintf("worker-%03d", node)

	status := &pod.Status
	status.PodIP = description.address
	status.PodIPs = []corev1.PodIP{{IP: status.PodIP}}
	status.HostIP = fmt.Sprintf("10.0.12.%d", 2+node)
	status.HostIPs = []corev1.HostIP{{IP: status.HostIP}}

	delay := func(moment *metav1.Time) {
		moment.Time = moment.Add(time.Duration(number) * 37 * time.Second)
	}
	delay(status.StartTime)
	for i := range status.Conditions {
		delay(&status.Conditions[i].LastTransitionTime)
	}
	for i := range status.InitContainerStatuses {
		container := &status.InitContainerStatuses[i]
		container.ContainerID = "containerd://" + digest(container.Name, number)
		container.State.Terminated.ContainerID = container.ContainerID
		delay(&container.State.Terminated.StartedAt)
		delay(&container.State.Terminated.FinishedAt)
	}
	for i := range status.ContainerStatuses {
		container := &status.ContainerStatuses[i]
		container.ContainerID = "containerd://" + digest(container.Name, number)
		delay(&container.State.Running.StartedAt)
	}
	return pod
}
